#include "ops/accumulate.h"

/* A tile is cut along its rows, if it can be, to keep its slices many. */
enum { TILE_INNER = 1 << 16 };

/* The cost of one step of a lone slice, which waits for the step before. */
enum { STEP_COST = 32 };

static bool is_running(const gm_task *task) {
  return *(const gm_accumulation *)task->arguments == GM_RUNNING_SUM;
}

static void cut(gm_tile *tile) {
  const gm_task *task = tile->task;
  gm_box box = tile->box;
  tile->in[0] = gm_view_in(&task->in[0], box);
  tile->unfinished = box.row + box.shape.axis < task->domain.axis;
  if (!is_running(task)) {
    box.row = 0;
    box.shape.axis = 1;
  }
  tile->out[0] = gm_view_in(&task->out[0], box);
}

static size_t cost(const gm_tile *tile) {
  const gm_plan *plan = tile->plan;
  const size_t reading =
      tile->task->expression ? 0 : gm_reading_cost(plan, &tile->in[0]);
  const size_t serial = is_running(tile->task) ? 0 : tile->box.shape.axis;
  const double waiting = plan->device == GM_HOST
                             ? (double)plan->threads
                             : GM_KERNEL_SPEEDUP / gm_speedup(plan);
  return reading + gm_output_cost(&tile->out[0]) +
         gm_as_cost((double)serial * STEP_COST * waiting);
}

gm_task gm_accumulate_task(const gm_accumulation *kind, const gm_view *in,
                           const gm_view *out) {
  static const gm_operation accumulate = {GM_ROUTINE_accumulate, .cut = cut,
                                          .cost = cost};
  gm_task task = gm_plain_task(
      &accumulate, (gm_order){.element_type = in->element_type}, in, out);
  task.arguments = kind;
  task.domain = gm_shape_of(in);
  task.tile_limits.inner = TILE_INNER;
  task.tile_limits.takes_partial_pages = true;
  task.tile_limits.min_axis = is_running(&task) ? task.domain.axis : 1;
  return task;
}
