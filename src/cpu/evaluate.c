/* Sharing the evaluation of an expression among threads. */

#include "ops/evaluate.h"

#include "cpu/cpu.h"
#include "cpu/loops.h"

/* A chunk that costs less than CHUNK_COST does not repay waking a thread. */
enum { CHUNK_COST = 1 << 19, MIN_CHUNK_INNER = 1024 };

static void evaluate_chunk(const void *context, gm_box chunk, size_t worker) {
  (void)worker;
  const gm_tile *tile = context;
  const gm_view in = gm_view_in(&tile->in[0], chunk);
  const gm_view out = gm_view_in(&tile->out[0], chunk);
  gm_simd_level_in_use()->evaluate[tile->program->in_single](
      tile->program, gm_lazy_box(&in), &out);
}

void gm_cpu_evaluate(const gm_tile *tile, gm_arena *workspace) {
  if (gm_only_measures(workspace))
    return;
  const gm_chunk_limits limits = {
      gm_ceil_div(CHUNK_COST, tile->task->expression->cost), SIZE_MAX,
      MIN_CHUNK_INNER};
  gm_for_each_chunk(gm_chunks_within(tile->box.shape, limits),
                    tile->plan->threads, NULL, evaluate_chunk, tile);
}
