/* Sharing a top-k search among threads.  The first pass finds the lowest key in
   each part (a run of rows) of each slice.  The second selects and sorts the k
   best elements of each slice. */

#include "cpu/cpu.h"
#include "cpu/loops.h"

/* Choosing among elements takes this many times as long as reading them. */
enum { CHOICE_COST = 8 };

static void rank_chunk(const void *context, gm_box chunk, size_t worker) {
  (void)worker;
  const gm_top_k_plan *plan = context;
  gm_simd_level_in_use()->rank_parts[plan->top_k.order.element_type](plan,
                                                                     chunk);
}

static void choose_in_chunk(const void *context, gm_box chunk, size_t worker) {
  const gm_top_k_plan *plan = context;
  gm_simd_level_in_use()->top_k[plan->top_k.order.element_type](
      plan, chunk, plan->lists + worker * plan->list_bytes);
}

void gm_cpu_top_k(const gm_tile *tile, gm_arena *workspace) {
  const gm_top_k top_k = gm_top_k_of(tile);
  const size_t part = gm_top_k_part(&top_k);
  gm_shape parts = tile->box.shape;
  parts.axis = gm_ceil_div(parts.axis, part);

  gm_top_k_plan plan = {
      top_k, part,
      .max_candidates = gm_max(parts.axis, top_k.out.extent[GM_ROWS] * part)};
  gm_arena one_worker = {0};
  gm_take_lists(&plan, &one_worker);
  plan.list_bytes = one_worker.used;

  const gm_tiling slices = gm_chunks_within(
      gm_with_axis(parts, 1),
      (gm_chunk_limits){
          gm_ceil_div(GM_CHUNK_ELEMENTS / CHOICE_COST, plan.max_candidates),
          SIZE_MAX, 1});
  const size_t workers = gm_min(tile->plan->threads, gm_box_count(&slices));
  plan.poll = workers == 1 ? tile->plan->poll : NULL;
  if (part > 1)
    plan.part_keys =
        gm_arena_alloc_view(workspace, top_k.order.element_type, parts, false);
  plan.lists = gm_arena_alloc(workspace, workers * plan.list_bytes);
  if (gm_only_measures(workspace))
    return;

  if (part > 1)
    gm_for_each_chunk(gm_chunks_of(parts, gm_ceil_div(GM_CHUNK_ELEMENTS, part)),
                      tile->plan->threads, NULL, rank_chunk, &plan);
  gm_for_each_chunk(slices, workers, NULL, choose_in_chunk, &plan);
}
