/* The domain is the input's shape.  Tiles of the same slices work on in one
   output.  If the results of one slice would crowd the memory, each pass over
   the tiles takes only some of the groups. */

#include "ops/groups/groups.h"

enum {
  GROUP_BYTES = 25, /* beside its value: an index, and a backend's tables */
  MAX_HOST_PASSES = 8,
  /* Against copying a byte, on the host: a look-up that may miss the cache. */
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

/* The last pass moves inwards rather than shrink, so that all need the same
   memory. */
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

/* The results of one slice do not count, since no tile could have fewer.  On
   the host nor do the rows that it takes to repay them: its routine polls. */
static size_t cost(const gm_tile *tile) {
  const gm_plan *plan = tile->plan;
  const gm_shape shape = tile->box.shape;
  const size_t slices = gm_slices(shape);
  const size_t writing = gm_output_cost(&tile->out[0]) / slices * (slices - 1);
  if (plan->device != GM_HOST)
    return writing + gm_reading_cost(plan, &tile->in[VALUES]) +
           gm_reading_cost(plan, &tile->in[LABELS]) +
           gm_elements(shape) * ELEMENT_COST / GM_KERNEL_SPEEDUP;
  const size_t repaying =
      gm_min(GM_ROWS_PER_GROUP * tile->out[0].extent[GM_ROWS], INT32_MAX);
  return writing +
         (gm_elements(shape) - gm_min(shape.axis, repaying)) * ELEMENT_COST;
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
  return (gm_groups){task->order,
                     tile->in[VALUES],
                     tile->in[LABELS],
                     tile->out[0],
                     *(const gm_class *)task->arguments,
                     groups_before(tile->plan),
                     tile->box.row,
                     task->fill,
                     gm_take(workspace, gm_stored_elements(&tile->out[0]))};
}
