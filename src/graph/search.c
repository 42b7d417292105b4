#include "graph/search.h"

#include "graph/checks.h"
#include "graph/elementwise.h"
#include "graph/inference.h"
#include "graph/materialize.h"
#include "graph/scheduler.h"
#include "ops/reduce/reduce.h"

gm_status gm_plan_search(gm_session *session, gm_node *const *nodes,
                         size_t count, unsigned *device) {
  gm_collect(session);
  for (size_t k = 0; k < count; k++)
    GM_TRY(gm_schedule_reused(session, nodes[k]));
  GM_TRY(gm_schedule_operands(session, nodes, count, 0));
  return gm_place(session, nodes, count, false, device);
}

gm_status gm_input_to_reduce(gm_session *session, gm_node *node,
                             unsigned device, gm_size size, const bool *reduced,
                             gm_collapsed *collapsed, gm_input *input) {
  if (node->complexity == GM_REAL) {
    const gm_status status = gm_open_to_reduce(session, node, device, size,
                                               reduced, collapsed, input);
    if (status != GM_UNSUPPORTED)
      return status;
    gm_close_input(input);
  }
  GM_TRY(gm_make_contiguous(session, node));
  return gm_open_to_reduce(session, node, device, size, reduced, collapsed,
                           input);
}

gm_status gm_input_in_shape(gm_session *session, gm_node *node, unsigned device,
                            gm_shape shape, bool stored, gm_input *input) {
  if (node->complexity == GM_REAL && !stored) {
    const gm_status status = gm_open_in_shape(session, node, device, shape,
                                              !gm_fits(session, node), input);
    if (status != GM_UNSUPPORTED)
      return status;
    gm_close_input(input);
  }
  GM_TRY(gm_make_contiguous(session, node));
  return gm_open_in_shape(session, node, device, shape, false, input);
}

/* Converts a node to logical.  `any` treats NaN as false, and `all` as true. */
static gm_status new_truth(gm_session *session, gm_node *node, bool all,
                           gm_node **truth) {
  if (node->type == GM_LOGICAL) {
    *truth = gm_retain(node);
    return GM_OK;
  }
  if (all)
    return gm_new_with_number(GM_OP_NE, node, 0, truth);
  GM_OWNED_NODE *magnitude = NULL;
  GM_TRY(gm_elementwise(session, GM_OP_ABS, &node, &magnitude));
  return gm_new_with_number(GM_OP_GT, magnitude, 0, truth);
}

static gm_status new_reduced(gm_session *session, const gm_node *node,
                             size_t dim, unsigned device, gm_node **reduced) {
  GM_TRY(gm_place_result(
      session, (double)node->elements / (double)gm_extent(node->size, dim),
      &device));
  GM_FREED_ARENA room = {.used = node->size.rank * sizeof(size_t)};
  GM_TRY(gm_allocate_arena(&room));
  size_t *extents = (size_t *)room.start;
  for (size_t k = 0; k < node->size.rank; k++)
    extents[k] = k == dim ? 1 : node->size.extents[k];
  return gm_new_stored(&session->runtime, (gm_array_type){GM_LOGICAL, false},
                       (gm_size){node->size.rank, extents}, device, reduced);
}

static void unlock(gm_buffer **buffer) {
  gm_unlock_buffer(*buffer);
}

gm_status gm_any_or_all(gm_session *session, gm_node *node, size_t dim,
                        bool all, gm_node **result) {
  GM_TRY(gm_resolve_complexity(session, node));
  if (node->complexity != GM_REAL || node->elements == 0)
    return GM_UNSUPPORTED;
  const gm_shape shape = gm_shape_along(node->size, dim);
  bool has_nan = false;
  /* Octave's `all` treats NaN as false along a short, strided dimension, so
     that case is left to Octave. */
  if (all && shape.inner > 1 && shape.axis <= 8 && node->type <= GM_SINGLE)
    GM_TRY(gm_has_nan(session, node, &has_nan));
  if (has_nan)
    return GM_UNSUPPORTED;
  GM_OWNED_NODE *truth = NULL;
  GM_TRY(new_truth(session, node, all, &truth));
  unsigned device;
  GM_TRY(gm_plan_search(session, &truth, 1, &device));
  GM_CLOSED_INPUT input = {0};
  gm_reduction reduction = {0};
  GM_TRY(gm_input_to_reduce(
      session, truth, device,
      (gm_size){GM_AXES, (size_t[]){shape.inner, shape.axis, shape.outer}},
      (bool[]){false, true, false}, &reduction.collapsed, &input));

  GM_OWNED_NODE *reduced = NULL;
  GM_TRY(new_reduced(session, node, dim, device, &reduced));
  __attribute__((cleanup(unlock))) gm_buffer *buffer = &reduced->buffer;
  gm_lock_buffer(buffer);
  const gm_view column = gm_buffer_view(buffer, buffer->device.device);
  const gm_view outputs[GM_MAX_VIEWS] = {
      gm_packed_view(column.data, column.element_type, column.device,
                     gm_result_shape(&reduction.collapsed))};
  gm_task task = gm_reduce_task(
      &reduction,
      gm_order_for((gm_criteria){column.element_type, .largest = !all}),
      &input.view, outputs);
  task.expression = input.expression;
  GM_TRY(gm_run(session, &task, device));
  *result = gm_retain(reduced);
  return GM_OK;
}
