/* The task's domain is the input's shape.  Tiles that cover the same slices
   accumulate into the same output.  If the results of one slice would take too
   much memory, the task makes several passes over the tiles, each for a range
   of the groups. */

#include "ops/groups/groups.h"

enum {
  /* What a result needs besides its value: an index and a backend's tables. */
  GROUP_BYTES = 25,
  MAX_HOST_PASSES = 8,
  /* The host's cost for each element, where copying a byte costs 1.  Each
     element takes a table look-up that may miss the cache. */
  ELEMENT_COST = 16,
};

enum { VALUES, LABELS };

static size_t groups_in_a_pass(const gm_plan *plan) {
  const gm_view *out = &plan->task->out[0];
  const size_t all = out->extent[GM_ROWS];
  const size_t fitting =
      plan->memory / 2 / (gm_element_bytes(out->element_type) + GROUP_BYTES);
  return gm_min(all, plan->device == GM_HOST
                         ? gm_max(fitting, gm_ceil_div(all, MAX_HOST_PASSES))
                         : fitting);
}

static size_t passes(const gm_plan *plan) {
  return gm_ceil_div(plan->task->out[0].extent[GM_ROWS],
                     groups_in_a_pass(plan));
}

/* The last pass overlaps the one before it instead of being shorter, so that
   all passes need the same memory. */
static size_t groups_before(const gm_plan *plan) {
  const size_t groups = groups_in_a_pass(plan);
  return gm_min(plan->pass * groups,
                plan->task->out[0].extent[GM_ROWS] - groups);
}

static void cut(gm_tile *tile) {
  const gm_task *task = tile->task;
  gm_box box = tile->box;
  tile->in[VALUES] = gm_view_in(&task->in[VALUES], box);
  tile->in[LABELS] = gm_view_in(
      &task->in[LABELS], (gm_box){0, box.row, 0, {1, box.shape.axis, 1}});
  tile->unfinished = box.row + box.shape.axis < task->domain.axis;
  box.row = groups_before(tile->plan);
  box.shape.axis = groups_in_a_pass(tile->plan);
  tile->out[0] = gm_view_in(&task->out[0], box);
}

/* The cost leaves out writing one slice's results, since cutting the tile could
   not reduce that.  On the host it also leaves out the rows that are needed to
   amortize those results.  That is safe because the CPU backend polls for
   Ctrl-C within a tile. */
static size_t cost(const gm_tile *tile) {
  const gm_plan *plan = tile->plan;
  const gm_shape shape = tile->box.shape;
  const size_t slices = gm_slices(shape);
  const size_t writing = gm_output_cost(&tile->out[0]) / slices * (slices - 1);
  if (plan->device != GM_HOST)
    return writing + gm_reading_cost(plan, &tile->in[VALUES]) +
           gm_reading_cost(plan, &tile->in[LABELS]) +
           gm_elements(shape) * ELEMENT_COST / GM_KERNEL_SPEEDUP;
  const size_t amortizing_rows =
      gm_min(GM_ROWS_PER_GROUP * tile->out[0].extent[GM_ROWS], INT32_MAX);
  return writing + (gm_elements(shape) - gm_min(shape.axis, amortizing_rows)) *
                       ELEMENT_COST;
}

gm_task gm_groups_task(const gm_class *label_type, gm_order order,
                       const gm_view *in, const gm_view *labels,
                       const gm_view *out) {
  static const gm_operation groups = {GM_ROUTINE_groups, .cut = cut,
                                      .cost = cost, .passes = passes};
  gm_task task = gm_plain_task(&groups, order, in, out);
  task.arguments = label_type;
  task.domain = gm_shape_of(in);
  task.in[LABELS] = *labels;
  task.work += (double)gm_stored_bytes(labels);
  task.tile_limits.axis = GM_ROWS_PER_GROUP * out->extent[GM_ROWS];
  return task;
}

gm_groups gm_groups_of(const gm_tile *tile, gm_arena *workspace) {
  const gm_task *task = tile->task;
  return (gm_groups){
      task->order,
      tile->in[VALUES],
      tile->in[LABELS],
      tile->out[0],
      *(const gm_class *)task->arguments,
      groups_before(tile->plan),
      tile->box.row,
      task->fill,
      gm_arena_alloc(workspace, gm_stored_elements(&tile->out[0]))};
}
