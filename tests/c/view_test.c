/* Tests copies between views, and the splitting of a shape into chunks. */

#include "base/chunks.h"
#include "base/view.h"
#include "cpu/cpu.h"
#include "harness.h"

enum { MAX_EXTENT = 3, MAX_ELEMENTS = 1 << 12, RANK = 5 };

static bool chunks_cover_each_slice_in_order(void) {
  const gm_shape whole = {1 + random_below(10), 1 + random_below(10),
                          1 + random_below(10)};
  const gm_chunk_limits limits = {1 + random_below(100), 1 + random_below(30),
                                  1 + random_below(8)};
  const gm_tiling chunks = gm_chunks_within(whole, limits);
  size_t rows_seen[100] = {0};
  for (size_t number = 0; number < gm_box_count(&chunks); number++) {
    const gm_box box = gm_box_at(&chunks, number);
    EXPECT(gm_elements(box.shape) <= limits.elements &&
           gm_slices(box.shape) <= limits.slices);
    for (size_t k = 0; k < gm_slices(box.shape); k++) {
      size_t *seen = &rows_seen[box.page * whole.inner + box.slice + k];
      EXPECT(*seen == box.row);
      *seen += box.shape.axis;
    }
  }
  for (size_t slice = 0; slice < gm_slices(whole); slice++)
    EXPECT(rows_seen[slice] == whole.axis);
  return true;
}

/* A view with these extents, and with gaps after some dimensions at random. */
static gm_view view_with_gaps(uint16_t *data, const size_t *extents) {
  gm_view view = gm_packed_view(data, GM_INT16, GM_HOST, (gm_shape){1, 1, 1});
  for (size_t dim = 0, stride = 1; dim < RANK; dim++) {
    view.extent[dim] = extents[dim];
    view.stride[dim] = (ptrdiff_t)stride;
    stride *= extents[dim] + random_below(2);
  }
  return view;
}

static ptrdiff_t offset_of(const gm_view *view, size_t number) {
  ptrdiff_t offset = 0;
  for (size_t dim = 0; dim < RANK; number /= view->extent[dim++])
    offset += (ptrdiff_t)(number % view->extent[dim]) * view->stride[dim];
  return offset;
}

static bool a_copy_moves_each_element_and_no_other(void) {
  size_t extents[RANK];
  for (size_t dim = 0; dim < RANK; dim++)
    extents[dim] = 1 + random_below(MAX_EXTENT);
  uint16_t source[MAX_ELEMENTS];
  uint16_t observed[MAX_ELEMENTS] = {0};
  uint16_t expected[MAX_ELEMENTS] = {0};
  for (size_t k = 0; k < MAX_ELEMENTS; k++)
    source[k] = (uint16_t)(k + 1);
  gm_view to = view_with_gaps(observed, extents);
  gm_view from = view_with_gaps(source, extents);
  if (random_below(4) == 0)
    from = gm_flipped(&from);
  for (size_t k = 0; k < gm_stored_elements(&to); k++)
    expected[offset_of(&to, k)] = ((uint16_t *)from.data)[offset_of(&from, k)];

  const bool packed = gm_is_packed(&to) && gm_is_packed(&from);
  gm_join_dimensions(&to, &from);
  EXPECT(!packed || to.extent[0] == gm_stored_elements(&to));
  EXPECT(gm_cpu_backend.copy(&to, &from, 1) == GM_OK);
  EXPECT(memcmp(observed, expected, sizeof expected) == 0);
  return true;
}

void test_views(void) {
  HOLDS(chunks_cover_each_slice_in_order, 10000);
  HOLDS(a_copy_moves_each_element_and_no_other, 3000);
}
