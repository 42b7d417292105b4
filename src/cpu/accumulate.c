/* Sharing the slices of a sum or a product among threads. */

#include "cpu/cpu.h"
#include "cpu/loops.h"
#include "ops/evaluate.h"

enum {
  MIN_THREAD_COST = 1 << 19, /* less does not repay waking a thread */
  MAX_CHUNK_INNER = 1024,    /* their totals stay in the L1 cache */
  /* A lazy input is evaluated a box at a time, in a buffer that stays in the L2
     cache. */
  BUFFER_ELEMENTS = 1 << 14,
};

static gm_accumulate part_of(const gm_accumulate *whole, gm_box box) {
  gm_accumulate part = {whole->kind, gm_view_in(&whole->in, box),
                        .continues = whole->continues || box.row > 0};
  if (whole->kind != GM_RUNNING_SUM) {
    box.row = 0;
    box.shape.axis = 1;
  }
  part.out = gm_view_in(&whole->out, box);
  return part;
}

static void run_loop(const gm_accumulate *part) {
  gm_simd_level_in_use()->accumulate[part->in.element_type == GM_REAL32](part);
}

static void accumulate_lazy(const gm_accumulate *chunk,
                            const gm_program *program) {
  _Alignas(64) double values[BUFFER_ELEMENTS];
  const gm_shape whole = gm_shape_of(&chunk->in);
  gm_shape box = {whole.inner, 1,
                  gm_min(whole.outer, gm_ceil_div(GM_CHAINS, whole.inner))};
  box.axis = gm_min(whole.axis, BUFFER_ELEMENTS / gm_elements(box));
  box.outer = gm_min(whole.outer, BUFFER_ELEMENTS / (box.inner * box.axis));
  const gm_tiling boxes = {whole, box};
  for (size_t number = 0; number < gm_box_count(&boxes); number++) {
    gm_accumulate part = part_of(chunk, gm_box_at(&boxes, number));
    const gm_box lazy = gm_lazy_box(&part.in);
    part.in = gm_packed_view(values, part.in.element_type, GM_HOST, lazy.shape);
    gm_simd_level_in_use()->evaluate[program->in_single](program, lazy,
                                                         &part.in);
    run_loop(&part);
  }
}

static void accumulate_chunk(const void *context, gm_box chunk, size_t worker) {
  (void)worker;
  const gm_tile *tile = context;
  const gm_accumulate whole = gm_accumulate_of(tile);
  const gm_accumulate part = part_of(&whole, chunk);
  if (tile->program)
    accumulate_lazy(&part, tile->program);
  else
    run_loop(&part);
}

void gm_cpu_accumulate(const gm_tile *tile, gm_arena *workspace) {
  if (gm_only_measures(workspace))
    return;
  const gm_shape shape = tile->box.shape;
  const gm_compiled *expression = tile->task->expression;
  const size_t cost = sizeof(double) + (expression ? expression->cost : 0);
  const size_t threads = gm_min(
      tile->plan->threads, 1 + gm_elements(shape) * cost / MIN_THREAD_COST);
  const size_t share =
      gm_ceil_div(gm_ceil_div(gm_slices(shape), threads), GM_CHAINS) *
      GM_CHAINS;
  const size_t inner = gm_min(shape.inner, gm_min(share, MAX_CHUNK_INNER));
  const gm_shape chunk = {inner, shape.axis,
                          inner < shape.inner ? 1 : share / inner};
  gm_for_each_chunk((gm_tiling){shape, chunk}, threads, NULL, accumulate_chunk,
                    tile);
}
