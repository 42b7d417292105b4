/* The two steps of ops/exact_keys.h: making keys before a search, and looking
   up the winners' values after it.  Both treat their tile as a single
   column. */

#include "base/chunks.h"
#include "base/compare.h"
#include "cpu/cpu.h"

enum { CHUNK_ELEMENTS = 1 << 12 };

static void share(const gm_tile *tile, const gm_arena *workspace,
                  gm_chunk_body *body) {
  if (!gm_only_measures(workspace))
    gm_for_each_chunk(gm_chunks_of(tile->box.shape, CHUNK_ELEMENTS),
                      tile->plan->threads, NULL, body, tile);
}

static void make_keys(const void *context, gm_box chunk, size_t worker) {
  (void)worker;
  const gm_tile *tile = context;
  const gm_view *keys = &tile->out[0];
  for (size_t k = chunk.row; k < chunk.row + chunk.shape.axis; k++) {
    const gm_int128 key = gm_exact_key(
        tile->task->order, gm_element_at(&tile->in[0], (ptrdiff_t)k));
    memcpy(gm_element_at(keys, (ptrdiff_t)k), &key,
           gm_element_bytes(keys->element_type));
  }
}

void gm_cpu_exact_keys(const gm_tile *tile, gm_arena *workspace) {
  share(tile, workspace, make_keys);
}

static void look_up(const void *context, gm_box chunk, size_t worker) {
  (void)worker;
  const gm_tile *tile = context;
  const gm_task *search = tile->task->arguments;
  const gm_view *elements = &tile->in[0];
  const gm_shape shape = gm_shape_of(elements);
  const size_t per_slice =
      gm_ceil_div(tile->task->domain.axis, gm_slices(shape));
  const size_t bytes = gm_element_bytes(elements->element_type);
  for (size_t k = chunk.row; k < chunk.row + chunk.shape.axis; k++) {
    const size_t winner = tile->box.row + k;
    const size_t page = winner / per_slice / shape.inner;
    const size_t slice =
        (search->operation->has_page_per_slice ? winner / per_slice : winner) %
        shape.inner;
    const size_t index = (size_t)tile->out[0].indices[k];
    const ptrdiff_t offset = search->operation->has_linear_indices
                                 ? (ptrdiff_t)index - 1
                                 : gm_offset(elements, slice, index - 1, page);
    memcpy(gm_element_at(&tile->out[0], (ptrdiff_t)k),
           index == 0 ? &search->fill : gm_element_at(elements, offset), bytes);
  }
}

void gm_cpu_look_up(const gm_tile *tile, gm_arena *workspace) {
  share(tile, workspace, look_up);
}
