/* The tiles' lists merge in pairs, as in a bottom-up merge sort.  List n of
   level t holds the best elements of the 2^t tiles that start at tile n * 2^t.
   A pair merges as soon as both its lists are complete, so each level needs
   memory for only two lists. */

#include "ops/top_k/lists.h"

#include "base/chunks.h"
#include "base/compare.h"

typedef struct {
  size_t level, number;
} list_name;

static size_t rows_covered(const gm_plan *plan, size_t level) {
  return plan->tiles.box.axis << level;
}

static bool is_final(const gm_plan *plan, size_t level) {
  return rows_covered(plan, level) >= plan->task->domain.axis;
}

static gm_view take_list(const gm_plan *plan, gm_shape slices, size_t rows,
                         gm_arena *scratch) {
  const gm_view *out = &plan->task->out[0];
  return gm_arena_alloc_view(
      scratch, out->element_type,
      gm_with_axis(slices, gm_min(rows, out->extent[GM_ROWS])), out->indices);
}

/* Advances the arena past the first `count` lists.  Each level has two. */
static void skip_lists(const gm_plan *plan, size_t count, gm_arena *scratch) {
  for (size_t k = 0; k < count; k++)
    take_list(plan, plan->tiles.box, rows_covered(plan, k / 2), scratch);
}

size_t gm_list_scratch_bytes(const gm_plan *plan) {
  size_t levels = 0;
  while (!is_final(plan, levels))
    levels++;
  gm_arena measuring = {0};
  skip_lists(plan, 2 * levels, &measuring);
  return measuring.used;
}

/* The last list of a level may have no partner to merge with.  It then moves up
   unchanged, so it is named by the level at which it has one, or is final. */
static list_name promoted(const gm_plan *plan, list_name list) {
  while (!is_final(plan, list.level) && list.number % 2 == 0 &&
         (list.number + 1) * rows_covered(plan, list.level) >=
             plan->task->domain.axis)
    list = (list_name){list.level + 1, list.number / 2};
  return list;
}

static list_name own_list(const gm_tile *tile) {
  return promoted(tile->plan,
                  (list_name){0, tile->box.row / tile->plan->tiles.box.axis});
}

/* Where a list is stored for the tile's slices.  The final list is the task's
   output, and the others are in scratch memory. */
static gm_view view_of(const gm_tile *tile, list_name list) {
  const gm_plan *plan = tile->plan;
  const gm_view *out = &tile->task->out[0];
  gm_box box = tile->box;
  if (is_final(plan, list.level)) {
    box.row = 0;
    box.shape.axis = out->extent[GM_ROWS];
    return gm_view_in(out, box);
  }
  const size_t rows = rows_covered(plan, list.level);
  gm_arena scratch = {.start = plan->scratch};
  skip_lists(plan, 2 * list.level + list.number % 2, &scratch);
  return take_list(plan, box.shape,
                   gm_min(rows, tile->task->domain.axis - list.number * rows),
                   &scratch);
}

gm_view gm_list_of(const gm_tile *tile) {
  return view_of(tile, own_list(tile));
}

/* A merge of two lists from neighbouring ranges of rows. in[0] is the earlier
   range, so it wins ties. */
typedef struct {
  gm_order order;
  gm_view in[2], out;
} merger;

/* Whether row `right` of the second list comes before row `left` of the first.
   A row past a list's end comes last. */
GM_INLINE bool overtakes(const merger *lists, gm_order order, gm_box at,
                         size_t left, size_t right) {
  const gm_view *in = lists->in;
  if (left == in[0].extent[GM_ROWS] || right == in[1].extent[GM_ROWS])
    return left == in[0].extent[GM_ROWS];
  const ptrdiff_t bytes = (ptrdiff_t)gm_element_bytes(order.element_type);
  return gm_beats(order,
                  (const char *)in[1].data +
                      gm_offset(&in[1], at.slice, right, at.page) * bytes,
                  (const char *)in[0].data +
                      gm_offset(&in[0], at.slice, left, at.page) * bytes);
}

/* Writes the output rows that `at` covers, for the first slice of `at`. */
GM_INLINE void merge_slice(const merger *lists, gm_order order, gm_box at) {
  /* Binary search (merge path) for how many rows of the first list come before
     output row at.row. */
  size_t left = at.row - gm_min(at.row, lists->in[1].extent[GM_ROWS]);
  for (size_t high = gm_min(at.row, lists->in[0].extent[GM_ROWS]);
       left < high;) {
    const size_t middle = (left + high) / 2;
    if (overtakes(lists, order, at, middle, at.row - middle - 1))
      high = middle;
    else
      left = middle + 1;
  }
  const ptrdiff_t bytes = (ptrdiff_t)gm_element_bytes(order.element_type);
  for (size_t rank = at.row; rank < at.row + at.shape.axis; rank++) {
    const bool second = overtakes(lists, order, at, left, rank - left);
    const gm_view *in = &lists->in[second];
    const ptrdiff_t from =
        gm_offset(in, at.slice, second ? rank - left : left, at.page);
    const ptrdiff_t to = gm_offset(&lists->out, at.slice, rank, at.page);
    memcpy((char *)lists->out.data + to * bytes,
           (const char *)in->data + from * bytes, (size_t)bytes);
    if (lists->out.indices)
      lists->out.indices[to] = in->indices[from];
    left += !second;
  }
}

static void merge_chunk(const void *context, gm_box chunk, size_t worker) {
  (void)worker;
  const merger lists = *(const merger *)context;
  gm_order order = gm_by_value(lists.order);
  FOR_EACH_SLICE (chunk) {
    switch (order.element_type) {
#define GM_CASE(name, known_type, bytes, bits)                                 \
  case known_type:                                                             \
    order.element_type = known_type;                                           \
    merge_slice(&lists, order, at);                                            \
    break;
      GM_FOR_EACH_EXACT_TYPE(GM_CASE)
#undef GM_CASE
    default:
      break;
    }
  }
}

gm_status gm_merge_lists(const gm_tile *tile) {
  const gm_plan *plan = tile->plan;
  for (list_name list = own_list(tile); list.number % 2 == 1;) {
    const list_name partner = {list.level, list.number - 1};
    const list_name both =
        promoted(plan, (list_name){list.level + 1, list.number / 2});
    const merger lists = {tile->task->order,
                          {view_of(tile, partner), view_of(tile, list)},
                          view_of(tile, both)};
    gm_for_each_chunk(gm_chunks_of(gm_shape_of(&lists.out), GM_CHUNK_ELEMENTS),
                      plan->threads, plan->poll, merge_chunk, &lists);
    list = both;
  }
  return GM_OK;
}
