#include "mex/support/arrays.h"

#include "graph/search.h"
#include "mex/support/values.h"
#include "octave/bridge.h"
#include "octave/errors.h"

gm_array gm_array_of_node(gm_node *node) {
  return (gm_array){
      .type = node->type,
      .criteria = gm_criteria_of_class(node->type, node->complexity != GM_REAL),
      .size = node->size,
      .node = node->elements > 0 ? node : NULL,
      .device = GM_ANY_DEVICE};
}

gm_array gm_array_of(gm_session *session, const mxArray *value) {
  if (gm_is_gpudata(value)) {
    gm_array array = gm_array_of_node(gm_node_of(session, value));
    array.value = value;
    return array;
  }
  const gm_criteria criteria = gm_criteria_of(value);
  value = gm_expanded(value);
  const void *data = mxGetData(value);
  return (gm_array){value,    gm_class_of(mxGetClassID(value)),
                    criteria, gm_size_of(value),
                    data,     .device = GM_ANY_DEVICE};
}

gm_size gm_size_of_operand(const mxArray *value) {
  gm_criteria_of(value);
  return gm_size_of(gm_is_gpudata(value) ||
                            mxGetNumberOfElements(value) > GM_FEW_ELEMENTS
                        ? value
                        : gm_expanded(value));
}

void gm_plan_pair(gm_session *session, gm_array *first, gm_array *second) {
  gm_node *nodes[2];
  size_t count = 0;
  if (first->node)
    nodes[count++] = first->node;
  if (second->node && second != first)
    nodes[count++] = second->node;
  if (count > 0 && !first->is_planned)
    gm_require(gm_plan_search(session, nodes, count, &first->device));
  second->device = first->device;
  first->is_planned = second->is_planned = true;
}

bool gm_is_lazy(const gm_array *array) {
  size_t offset;
  return array->node && !gm_contiguous_source(array->node, &offset);
}

static void close_input(void *input) {
  gm_close_input(input);
}

static gm_input *new_input(gm_session *session, gm_array *array) {
  gm_plan_pair(session, array, array);
  gm_input *input = mxCalloc(1, sizeof *input);
  gm_defer(close_input, input);
  return input;
}

const gm_compiled *gm_view_in_shape(gm_session *session, gm_array *array,
                                    gm_shape shape, bool stored,
                                    gm_view *view) {
  if (!array->node) {
    *view = gm_packed_view(array->data, array->criteria.element_type, GM_HOST,
                           shape);
    return NULL;
  }
  gm_input *input = new_input(session, array);
  gm_require(gm_input_in_shape(session, array->node, array->device, shape,
                               stored, input));
  *view = input->view;
  return input->expression;
}

const gm_compiled *gm_view_to_reduce(gm_session *session, gm_array *array,
                                     const bool *reduced,
                                     gm_collapsed *collapsed, gm_view *view) {
  if (!array->node) {
    *collapsed =
        gm_collapse(array->size.rank, array->size.extents, reduced, false);
    return gm_view_in_shape(session, array, collapsed->shape, true, view);
  }
  gm_input *input = new_input(session, array);
  gm_require(gm_input_to_reduce(session, array->node, array->device,
                                array->size, reduced, collapsed, input));
  *view = input->view;
  return input->expression;
}
