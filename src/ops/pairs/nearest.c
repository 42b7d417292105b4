/* The task's domain has a slice for each query and a row for each point, so its
   tiles merge in the same way as those of top-k. */

#include "ops/pairs/nearest.h"

#include "ops/top_k/lists.h"

enum {
  /* Ranking a pair costs about as much as this many terms (columns) of its
     distance.  A large k costs more, because the device then stores the
     distances and the CPU has a deep heap. */
  RANKING_TERMS = 2,
  DEEP_RANKING_TERMS = 16,
  LISTING_TERMS = 256, /* for each neighbour found */

  /* Each tile builds its lists of neighbours from scratch, so it should have
     many points.  It also needs enough queries to justify copying those
     points. */
  MANY_POINTS = 16384,
  FEW_QUERIES = 256,
};

enum { POINTS, QUERIES };

static gm_view some_of(const gm_view *all, size_t first, size_t count) {
  return gm_view_in(all,
                    (gm_box){first, 0, 0, {count, all->extent[GM_ROWS], 1}});
}

static void cut(gm_tile *tile) {
  const gm_box box = tile->box;
  tile->in[POINTS] = some_of(&tile->task->in[POINTS], box.row, box.shape.axis);
  tile->in[QUERIES] =
      some_of(&tile->task->in[QUERIES], box.slice, box.shape.inner);
  tile->out[0] = gm_list_of(tile);
}

static double terms_of(gm_shape pairs, size_t columns, size_t k) {
  const size_t ranking =
      k > GM_FEW_NEIGHBOURS ? DEEP_RANKING_TERMS : RANKING_TERMS;
  return (double)pairs.inner * (double)pairs.axis * (double)(columns + ranking);
}

static size_t cost(const gm_tile *tile) {
  const gm_shape pairs = tile->box.shape;
  const size_t k = tile->out[0].extent[GM_ROWS];
  /* On the host each query's heap belongs to one thread, so having fewer
     queries than threads saves no time. */
  const size_t heaps = tile->plan->device == GM_HOST
                           ? gm_max(pairs.inner, tile->plan->threads)
                           : 0;
  return gm_pairs_cost(tile,
                       terms_of(pairs, tile->in[0].extent[GM_ROWS], k) +
                           (double)heaps * (double)(k - 1) * LISTING_TERMS);
}

gm_task gm_nearest_task(const gm_metric *metric, const gm_view *points,
                        const gm_view *queries, const gm_view *out) {
  static const gm_operation nearest = {
      GM_ROUTINE_nearest, .cut = cut, .cost = cost,
      .scratch_bytes = gm_list_scratch_bytes, .merge = gm_merge_lists};
  const size_t columns = points->extent[GM_ROWS];
  const size_t k = out->extent[GM_ROWS];
  gm_task task = gm_plain_task(
      &nearest, gm_order_for((gm_criteria){.element_type = out->element_type}),
      points, out);
  task.arguments = metric;
  task.in[QUERIES] = *queries;
  task.domain.axis = points->extent[GM_SLICES];
  task.work = gm_pairs_work(task.in, terms_of(task.domain, columns, k));
  task.tile_limits.axis = gm_max(GM_MIN_ROWS_PER_RANK * k, MANY_POINTS);
  task.tile_limits.few_slices = FEW_QUERIES;
  if (k > GM_FEW_NEIGHBOURS)
    task.tile_limits.inner = FEW_QUERIES;
  return task;
}

gm_nearest gm_nearest_of(const gm_tile *tile) {
  const gm_metric *metric = tile->task->arguments;
  return (gm_nearest){*metric, tile->in[POINTS], tile->in[QUERIES],
                      tile->out[0], tile->box.row};
}
