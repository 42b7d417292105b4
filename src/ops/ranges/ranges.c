#include "ops/ranges/ranges.h"

enum {
  MIN_QUERIES = 1024, /* in a tile */
  QUERY_COST = 256,
};

enum { FIRSTS = 1, LASTS };

static void cut(gm_tile *tile) {
  const gm_task *task = tile->task;
  const gm_box queries = {0, tile->box.row, 0, {1, tile->box.shape.axis, 1}};
  tile->in[0] = gm_whole_slices(tile);
  tile->in[FIRSTS] = gm_view_in(&task->in[FIRSTS], queries);
  tile->in[LASTS] = gm_view_in(&task->in[LASTS], queries);
  tile->out[0] = gm_view_in(&task->out[0], tile->box);
}

static size_t cost(const gm_tile *tile) {
  return gm_elements(tile->box.shape) * QUERY_COST;
}

static gm_view bounds_view(const double *bounds, size_t stride, size_t count) {
  gm_view view =
      gm_packed_view(bounds, GM_REAL64, GM_HOST, (gm_shape){1, count, 1});
  view.stride[GM_ROWS] = (ptrdiff_t)stride;
  return view;
}

gm_task gm_ranges_task(const gm_ranges *ranges, gm_order order,
                       const gm_view *in, const gm_view *out) {
  static const gm_operation operation = {GM_ROUTINE_ranges, .cut = cut,
                                         .cost = cost};
  const gm_queries queries = ranges->queries;
  const size_t count = out->extent[GM_ROWS];
  gm_task task = gm_plain_task(&operation, order, in, out);
  task.arguments = ranges;
  task.tile_limits.min_axis = MIN_QUERIES;
  task.in[FIRSTS] = bounds_view(queries.first, queries.first_stride, count);
  task.in[LASTS] = bounds_view(queries.last, queries.last_stride, count);
  return task;
}

gm_tree gm_tree_of(const gm_tile *tile, gm_arena *workspace) {
  const gm_ranges *ranges = tile->task->arguments;
  return gm_plan_tree(tile->task->order, &tile->in[0], ranges->longest,
                      workspace);
}

gm_queries gm_queries_of(const gm_tile *tile) {
  const gm_view *firsts = &tile->in[FIRSTS];
  const gm_view *lasts = &tile->in[LASTS];
  return (gm_queries){firsts->data, lasts->data,
                      (size_t)firsts->stride[GM_ROWS],
                      (size_t)lasts->stride[GM_ROWS]};
}
