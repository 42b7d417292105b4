#include "graph/search.h"

#include "graph/checks.h"
#include "graph/elementwise.h"
#include "graph/inference.h"
#include "graph/materialize.h"
#include "graph/output.h"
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
  /* The tiles of such a search may each need every panel of a product. */
  bool has_product = false;
  if (node->form != GM_STORED)
    GM_TRY(gm_depends_on(node, GM_MATMUL, &has_product));
  stored |= has_product && gm_fits(session, node);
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

static gm_status add_outputs(gm_session *session, const gm_node *node,
                             size_t dim, gm_wanted wanted, gm_shape shape,
                             unsigned device, gm_outputs *outputs) {
  GM_FREED_ARENA room = {0};
  gm_size size;
  GM_TRY(gm_reduced_size(node->size, dim, &room, &size));
  for (size_t k = 0; k < wanted; k++) {
    const bool holds_elements = k == 0 || k + 1 < wanted;
    const gm_array_type type = {holds_elements ? node->type : GM_DOUBLE, false};
    GM_TRY(gm_add_output(session, type, size, shape, device, outputs));
  }
  return wanted == GM_WINNERS_AND_INDICES ? gm_use_as_indices(outputs) : GM_OK;
}

gm_status gm_reduce_along(gm_session *session, gm_node *node, size_t dim,
                          gm_criteria criteria, gm_wanted wanted,
                          gm_node **results) {
  unsigned device;
  GM_TRY(gm_plan_search(session, &node, 1, &device));
  const gm_shape shape = gm_shape_along(node->size, dim);
  GM_CLOSED_INPUT input = {0};
  gm_reduction reduction = {0};
  GM_TRY(gm_input_to_reduce(
      session, node, device,
      (gm_size){GM_AXES, (size_t[]){shape.inner, shape.axis, shape.outer}},
      (bool[]){false, true, false}, &reduction.collapsed, &input));

  GM_CLOSED_OUTPUTS outputs = {0};
  GM_TRY(add_outputs(session, node, dim, wanted,
                     gm_result_shape(&reduction.collapsed), device, &outputs));
  gm_task task = gm_reduce_task(&reduction, gm_order_for(criteria), &input.view,
                                outputs.view);
  task.expression = input.expression;
  GM_TRY(gm_run(session, &task, device));
  for (size_t k = 0; k < outputs.count; k++)
    results[k] = gm_retain(outputs.node[k]);
  return GM_OK;
}

gm_status gm_new_nonzero(gm_session *session, gm_node *node, gm_node **mask) {
  GM_TRY(gm_resolve_complexity(session, node));
  if (node->type != GM_LOGICAL)
    return gm_new_with_number(GM_OP_NE, node, 0, mask);
  *mask = gm_retain(node);
  return GM_OK;
}

/* Converts a node to logical.  `any` treats NaN as false, and `all` as true. */
static gm_status new_truth(gm_session *session, gm_node *node, bool all,
                           gm_node **truth) {
  if (all || node->type == GM_LOGICAL)
    return gm_new_nonzero(session, node, truth);
  GM_OWNED_NODE *magnitude = NULL;
  GM_TRY(gm_elementwise(session, GM_OP_ABS, &node, &magnitude));
  return gm_new_with_number(GM_OP_GT, magnitude, 0, truth);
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
  const gm_criteria criteria = {GM_INT8, .largest = !all};
  return gm_reduce_along(session, truth, dim, criteria, GM_WINNERS, result);
}
