/* Sharing a search by groups among threads.  Threads take different slices if
   there are enough.  Otherwise each gets a share of the rows and its own copy
   of the tables of winners, or, if copies would be too large, a range of the
   groups (a band). */

#include "cpu/cpu.h"
#include "cpu/loops.h"

enum {
  ROWS_BETWEEN_POLLS = 1 << 23,
  CHUNK_RESULTS = 1 << 12,
};

static void enter_chunk(const void *context, gm_box chunk, size_t worker) {
  (void)worker;
  const gm_groups_plan *plan = context;
  gm_simd_level_in_use()->enter_groups[plan->groups.order.element_type](plan,
                                                                        chunk);
}

static void finish_chunk(const void *context, gm_box chunk, size_t worker) {
  (void)worker;
  const gm_groups_plan *plan = context;
  gm_simd_level_in_use()->finish_groups[plan->groups.order.element_type](plan,
                                                                         chunk);
}

void gm_cpu_groups(const gm_tile *tile, gm_arena *workspace) {
  gm_groups_plan plan = {.groups = gm_groups_of(tile, workspace)};
  const gm_shape in = tile->box.shape;
  const gm_shape out = gm_shape_of(&tile->out[0]);
  const size_t threads = gm_min(
      tile->plan->threads, gm_ceil_div(gm_elements(in), GM_CHUNK_ELEMENTS));
  gm_tiling chunks = gm_chunks_of(gm_with_axis(in, 1),
                                  gm_ceil_div(GM_CHUNK_ELEMENTS, in.axis));
  const size_t shares = gm_ceil_div(threads, gm_box_count(&chunks));
  plan.copies =
      gm_max(gm_min(shares, in.axis / out.axis / GM_ROWS_PER_GROUP), 1);
  plan.bands = gm_min(shares / plan.copies, out.axis);
  const size_t entries = plan.copies * gm_elements(out);
  plan.keys = gm_arena_alloc(
      workspace, entries * gm_element_bytes(tile->out[0].element_type));
  plan.rows = gm_arena_alloc(workspace, entries * sizeof *plan.rows);
  if (gm_only_measures(workspace))
    return;

  chunks.whole.axis = plan.copies * plan.bands;
  plan.rounds = gm_ceil_div(in.axis, plan.copies * ROWS_BETWEEN_POLLS);
  for (; plan.round < plan.rounds; plan.round++) {
    if (plan.round > 0)
      tile->plan->poll();
    gm_for_each_chunk(chunks, threads, NULL, enter_chunk, &plan);
  }
  gm_for_each_chunk(gm_chunks_of(out, CHUNK_RESULTS), tile->plan->threads,
                    tile->plan->poll, finish_chunk, &plan);
}
