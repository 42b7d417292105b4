#include "mex/support/nodes.h"

#include "graph/checks.h"
#include "graph/elementwise.h"
#include "graph/views.h"
#include "mex/support/sizes.h"
#include "mex/support/values.h"
#include "octave/bridge.h"
#include "octave/errors.h"

static void release(void *node) {
  gm_release(node);
}

gm_node *gm_hold(gm_node *node) {
  gm_defer(release, node);
  return node;
}

static gm_node *resolved(gm_session *session, gm_node *node) {
  gm_require(gm_resolve_complexity(session, gm_hold(node)));
  return node;
}

static const mxArray *as_full_array(const mxArray *value) {
  if (gm_is_gpudata(value))
    return value;
  gm_criteria_of(value);
  return gm_expanded_by_octave(value);
}

gm_node *gm_node_of(gm_session *session, const mxArray *value) {
  return resolved(session, gm_new_node_of(as_full_array(value)));
}

gm_node *gm_operand_of(gm_session *session, const mxArray *value) {
  return mxGetNumberOfElements(value) == 1
             ? gm_hold(gm_new_operand_of(as_full_array(value)))
             : gm_node_of(session, value);
}

gm_node *gm_constant(double value) {
  gm_node *constant = NULL;
  gm_require(gm_new_constant(GM_DOUBLE, value, 0, &constant));
  return gm_hold(constant);
}

gm_node *gm_reshaped(gm_node *node, gm_size size) {
  gm_node *view = NULL;
  gm_require(gm_reshape(node, size, &view));
  return gm_hold(view);
}

static gm_node *ask_octave(gm_session *session, gm_operator op,
                           gm_node **operands) {
  const size_t count = gm_operand_count(op);
  mxArray *arguments[1 + GM_MAX_OPERANDS] = {
      mxCreateString(gm_operator_name(op))};
  for (size_t k = 0; k < count; k++)
    arguments[1 + k] = gm_values_of(operands[k]);
  mxArray *value = NULL;
  mexCallMATLAB(1, &value, 1 + (int)count, arguments, "__gpuminmax_stock__");
  return gm_node_of(session, value);
}

gm_node *gm_operate(gm_session *session, gm_operator op, gm_node **operands) {
  gm_size size = operands[0]->size;
  for (size_t k = 1; k < gm_operand_count(op); k++)
    size = gm_broadcast_size(size, operands[k]->size);
  gm_node *result = NULL;
  const gm_status status = gm_elementwise(session, op, operands, &result);
  if (status == GM_UNSUPPORTED) {
    gm_require_room(size, 1);
    return ask_octave(session, op, operands);
  }
  gm_require(status);
  return resolved(session, result);
}
