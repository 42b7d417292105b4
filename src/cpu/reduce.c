/* Sharing a reduction among threads.  If slices are too few to occupy the
   threads, each is cut along the axis into parts, whose results are joined in a
   second pass. */

#include "ops/reduce/reduce.h"

#include "cpu/cpu.h"
#include "cpu/loops.h"
#include "cpu/moduli.h"
#include "ops/evaluate.h"
#include "ops/reduce/merge.h"

enum {
  MIN_THREAD_BYTES = 1 << 19, /* less does not repay waking a thread */
  CHUNKS_PER_THREAD = 8,      /* so that a slow thread delays the rest less */
  MAX_CHUNKS = 128,           /* this bounds the memory for parts */
  JOINED_SLICES = 256,        /* slices in one chunk of the second pass */
  MIN_ROW_BYTES = 4096,       /* narrower rows are read slowly */

  /* A lazy input is materialized one box at a time, in a buffer that stays in
     the L2 cache. */
  BUFFER_BYTES = 1 << 18,
  BUFFER_SLICES = GM_MAX_MODULI_SLICES,

  MIN_MODULI_ROWS = 16, /* with fewer, hypot for every element is as quick */
};

static void reduce_lazy(gm_order order, const gm_view *in,
                        const gm_program *program, gm_results out) {
  _Alignas(64) char values[BUFFER_BYTES];
  gm_complex64 partial_memory[GM_FIELDS * BUFFER_SLICES];
  const gm_results partials = gm_results_in(partial_memory, out, BUFFER_SLICES);
  const size_t bytes = gm_element_bytes(order.element_type);
  const gm_tiling boxes = gm_chunks_within(
      gm_shape_of(in), (gm_chunk_limits){BUFFER_BYTES / bytes, BUFFER_SLICES,
                                         MIN_ROW_BYTES / bytes});
  gm_program squares;
  const bool ranks_squares = gm_sides(&out) == 1 &&
                             boxes.box.axis >= MIN_MODULI_ROWS &&
                             gm_without_hypot(program, &squares);
  for (size_t number = 0; number < gm_box_count(&boxes); number++) {
    const gm_box box = gm_box_at(&boxes, number);
    const gm_view part = gm_view_in(in, box);
    const gm_view computed =
        gm_packed_view(values, order.element_type, GM_HOST, box.shape);
    const gm_results held =
        gm_results_from(out, box.page * boxes.whole.inner + box.slice);
    const gm_results *found = box.row == 0 ? &held : &partials;
    if (!ranks_squares ||
        !gm_reduce_moduli(order, program, &squares, gm_lazy_box(&part),
                          &computed, found)) {
      gm_simd_level_in_use()->evaluate[program->in_single](
          program, gm_lazy_box(&part), &computed);
      gm_simd_level_in_use()->reduce[order.element_type](order, &computed,
                                                         found);
    }
    if (box.row > 0)
      gm_merge_winners(order, held, false,
                       (gm_partials){partials, box.shape.inner, 1, box.row, 0});
  }
}

/* The chunks fill `found`, an array of inner x parts x outer. */
typedef struct {
  gm_order order;
  const gm_tile *tile;
  gm_tiling chunks;
  size_t parts;
  gm_results found;
} shared_reduction;

static gm_results found_in(const shared_reduction *work, size_t slice,
                           size_t part, size_t page) {
  return gm_results_from(
      work->found,
      (page * work->parts + part) * work->chunks.whole.inner + slice);
}

static void reduce_chunk(const void *context, gm_box chunk, size_t worker) {
  (void)worker;
  const shared_reduction *work = context;
  const gm_view in = gm_view_in(&work->tile->in[0], chunk);
  const gm_results out = found_in(
      work, chunk.slice, chunk.row / work->chunks.box.axis, chunk.page);
  if (work->tile->program)
    reduce_lazy(work->order, &in, work->tile->program, out);
  else
    gm_simd_level_in_use()->reduce[work->order.element_type](work->order, &in,
                                                             &out);
}

/* The winners of the parts form an ordinary array, so the vector loops can
   reduce them.  The resulting index names the winning part, and is then
   replaced by the row that won in that part. */
static void join_winners(const shared_reduction *work, size_t side, gm_box box,
                         gm_winners out) {
  const gm_element_type element_type = work->order.element_type;
  const gm_winners found = gm_side(&work->found, side);
  gm_view all = gm_packed_view(found.values, element_type, GM_HOST,
                               gm_with_axis(work->chunks.whole, work->parts));
  all.indices = found.indices;
  const gm_view parts = gm_view_in(&all, box);
  const gm_results results = gm_one_side(out, element_type);
  gm_simd_level_in_use()->reduce[element_type](
      gm_order_of_side(work->order, side), &parts, &results);
  double *index = out.indices;
  for (size_t page = 0; index && page < box.shape.outer; page++)
    for (size_t slice = 0; slice < box.shape.inner; slice++, index++) {
      const size_t part = (size_t)*index - 1;
      *index = parts.indices[gm_offset(&parts, slice, part, page)] +
               (double)(part * work->chunks.box.axis);
    }
}

static void join_totals(const shared_reduction *work, gm_box box,
                        gm_results out) {
  const size_t doubles = box.shape.inner * gm_total_components(&out);
  double *totals = out.field[GM_TOTALS];
  for (size_t page = box.page; page < box.page + box.shape.outer;
       page++, totals += doubles)
    for (size_t part = 0; part < work->parts; part++) {
      const double *more =
          found_in(work, box.slice, part, page).field[GM_TOTALS];
      for (size_t k = 0; k < doubles; k++)
        totals[k] = part == 0 ? more[k] : totals[k] + more[k];
    }
}

static void join_chunk(const void *context, gm_box chunk, size_t worker) {
  (void)worker;
  const shared_reduction *work = context;
  const gm_results out =
      gm_results_from(gm_results_of(work->tile->out),
                      chunk.page * work->chunks.whole.inner + chunk.slice);
  chunk.shape.axis = work->parts;
  for (size_t side = 0; side < gm_sides(&out); side++)
    join_winners(work, side, chunk, gm_side(&out, side));
  if (out.field[GM_TOTALS])
    join_totals(work, chunk, out);
}

static gm_tiling chunks_for(gm_shape shape, gm_element_type element_type,
                            size_t threads) {
  if (threads < 2)
    return (gm_tiling){shape, shape};
  const size_t chunks = gm_min(threads * CHUNKS_PER_THREAD, MAX_CHUNKS);
  const size_t narrowest = MIN_ROW_BYTES / gm_element_bytes(element_type);
  return gm_chunks_within(
      shape, (gm_chunk_limits){
                 gm_ceil_div(gm_elements(shape), chunks), SIZE_MAX,
                 shape.inner <= 2 * narrowest ? 2 * narrowest : narrowest});
}

void gm_cpu_reduce(const gm_tile *tile, gm_arena *workspace) {
  const gm_order order = tile->task->order;
  const gm_shape shape = tile->box.shape;
  const gm_compiled *expression = tile->task->expression;
  const size_t cost =
      expression ? expression->cost : gm_element_bytes(order.element_type);
  const size_t threads =
      gm_min(tile->plan->threads, gm_elements(shape) * cost / MIN_THREAD_BYTES);
  const gm_tiling chunks = chunks_for(shape, order.element_type, threads);
  const size_t parts = gm_boxes_along(&chunks).axis;
  const gm_results out = gm_results_of(tile->out);
  const size_t winners = gm_slices(shape) * parts;
  void *memory =
      parts > 1 ? gm_arena_alloc(workspace, gm_results_bytes(&out, winners))
                : NULL;
  if (gm_only_measures(workspace))
    return;

  const shared_reduction work = {order, tile, chunks, parts,
                                 memory ? gm_results_in(memory, out, winners)
                                        : out};
  gm_for_each_chunk(chunks, threads, NULL, reduce_chunk, &work);
  if (parts > 1)
    gm_for_each_chunk(
        gm_chunks_within(gm_with_axis(shape, 1),
                         (gm_chunk_limits){JOINED_SLICES, SIZE_MAX, 1}),
        threads, NULL, join_chunk, &work);
}
