/* Sharing selections, and their merging, among threads. */

#include "cpu/loops.h"
#include "cpu/share.h"

/* Choosing among elements takes this many times as long as reading them. */
enum { CHOICE_COST = 8 };

static void rank_tile(const void *context, gm_tile tile, size_t worker) {
  (void)worker;
  const gm_selection_job *job = context;
  gm_level_in_use()->rank_parts[job->selection.order.kind](job, tile);
}

static void select_tile(const void *context, gm_tile tile, size_t worker) {
  const gm_selection_job *job = context;
  gm_level_in_use()->select[job->selection.order.kind](
      job, tile, job->scratch + worker * job->scratch_bytes);
}

static void merge_tile(const void *context, gm_tile tile, size_t worker) {
  (void)worker;
  const gm_merger *merger = context;
  gm_level_in_use()->merge[merger->order.kind](merger, tile);
}

static void place(gm_selection_job *job, gm_shape parts, size_t workers,
                  gm_arena *arena) {
  if (job->part > 1)
    job->part_keys =
        gm_take_grid(arena, job->selection.order.kind, parts, false);
  job->scratch = gm_take(arena, workers * job->scratch_bytes);
}

void gm_cpu_select(gm_selection selection, gm_cpu_room *room, size_t threads) {
  const size_t k = selection.out.shape.length;
  const size_t part = gm_selection_part(&selection);
  gm_shape parts = selection.in.shape;
  parts.length = gm_ceil_div(parts.length, part);

  gm_selection_job job = {selection, part,
                          .entrants = gm_most(parts.length, k * part)};
  gm_arena scratch = {NULL, 0};
  gm_take_scratch(&job, &scratch);
  job.scratch_bytes = scratch.used;

  const gm_tiling slices =
      gm_tiling_of((gm_shape){parts.stride, 1, parts.count},
                   (gm_tile_limits){gm_ceil_div(GM_TASK_ELEMENTS / CHOICE_COST,
                                                job.entrants),
                                    SIZE_MAX, 1});
  const size_t workers = gm_least(threads, gm_tile_count(&slices));
  job.poll = workers == 1 ? room->services.poll : NULL;
  gm_arena arena = {NULL, 0};
  place(&job, parts, workers, &arena);
  arena = gm_arena_for(room, arena);
  place(&job, parts, workers, &arena);

  if (part > 1)
    gm_share(rank_tile, &job,
             gm_tasks_of(parts, gm_ceil_div(GM_TASK_ELEMENTS, part)), threads);
  gm_share(select_tile, &job, slices, workers);
}

void gm_cpu_merge(const gm_merger *merger, gm_services services,
                  size_t threads) {
  gm_share_with_polls(merge_tile, merger,
                      gm_tasks_of(merger->out.shape, GM_TASK_ELEMENTS), threads,
                      services);
}
