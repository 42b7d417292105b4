/* Sharing the stages of a filter among threads.  A stage is one pass over the
   tile: a scan, a summary, a renumbering of indices, or a comparison of taps,
   which are the positions in the window. */

#include "cpu/cpu.h"
#include "cpu/loops.h"

enum { MIN_LINE = 16, CHUNK_TAPS = 1 << 18 };

static void try_chunk(const void *context, gm_box chunk, size_t worker) {
  (void)worker;
  const gm_taps_plan *plan = context;
  gm_simd_level_in_use()->try_taps[plan->taps.order.element_type](plan, chunk);
}

static void try_taps(const gm_taps *taps, const gm_plan *task_plan,
                     gm_arena *workspace) {
  gm_taps_plan plan = {
      *taps, 0,
      gm_arena_alloc(workspace, taps->tap_count * sizeof *plan.offsets)};
  if (gm_only_measures(workspace))
    return;
  for (size_t k = 0; k < taps->tap_count; k++) {
    plan.offsets[k] = taps->tap[k].level * taps->in.stride[GM_PAGES];
    for (size_t dim = 0; dim < taps->rank; dim++)
      plan.offsets[k] += taps->tap[k].at[dim] * taps->stride[dim];
  }
  size_t line = 1;
  for (size_t dim = 0; dim < taps->rank && line < MIN_LINE; dim++)
    if (taps->dim[dim].outputs > line) {
      line = taps->dim[dim].outputs;
      plan.line_dim = dim;
    }
  const gm_shape lines = {line, gm_stored_elements(&taps->out) / line, 1};
  gm_for_each_chunk(
      gm_chunks_of(lines, gm_ceil_div(CHUNK_TAPS, taps->tap_count + 1)),
      task_plan->threads, task_plan->poll, try_chunk, &plan);
}

static void renumber_chunk(const void *context, gm_box chunk, size_t worker) {
  (void)worker;
  for (size_t k = chunk.row; k < chunk.row + chunk.shape.axis; k++)
    gm_renumber(context, k);
}

/* A large window forces a large tile, so this polls for Ctrl-C within the tile
   too. */
static void run_stage(gm_stage stage, gm_arena *workspace, void *context) {
  const gm_plan *plan = context;
  if (stage.scan)
    gm_cpu_run_scan(stage.scan, plan, workspace);
  if (stage.taps)
    try_taps(stage.taps, plan, workspace);
  if (gm_only_measures(workspace))
    return;
  if (stage.summary)
    gm_cpu_summarise(stage.summary, plan);
  if (stage.renumbering)
    gm_for_each_chunk(gm_chunks_of((gm_shape){1, stage.renumbering->count, 1},
                                   GM_CHUNK_ELEMENTS),
                      plan->threads, plan->poll, renumber_chunk,
                      stage.renumbering);
  if (stage.scan && gm_stored_elements(&stage.scan->out) > GM_CHUNK_ELEMENTS)
    plan->poll();
}

void gm_cpu_filter(const gm_tile *tile, gm_arena *workspace) {
  gm_run_stages(tile, false, workspace, run_stage, (void *)tile->plan);
}
