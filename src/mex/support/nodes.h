/* Building expressions within one of the package's functions, with the
   package's errors.  Each node lasts until the call ends. */

#ifndef GM_MEX_SUPPORT_NODES_H
#define GM_MEX_SUPPORT_NODES_H

#include "graph/node.h"
#include "mex/support/call.h"

/* Has the call release a new reference. */
gm_node *gm_hold(gm_node *node);

/* Of a gpudata or an ordinary array, with its complexity known.  Sparse and
   other compact arrays are expanded.  Raises an error for a value with no
   order. */
gm_node *gm_node_of(gm_session *session, const mxArray *value);

/* The same, but a number becomes a constant of the program. */
gm_node *gm_operand_of(gm_session *session, const mxArray *value);

gm_node *gm_constant(double value);
gm_node *gm_reshaped(gm_node *node, gm_size size);

/* What no backend computes, Octave does at once.  The complexity of the result
   is known. */
gm_node *gm_operate(gm_session *session, gm_operator op, gm_node **operands);

static inline gm_node *gm_unary(gm_session *session, gm_operator op,
                                gm_node *x) {
  return gm_operate(session, op, (gm_node *[GM_MAX_OPERANDS]){x});
}

static inline gm_node *gm_binary(gm_session *session, gm_operator op,
                                 gm_node *x, gm_node *y) {
  return gm_operate(session, op, (gm_node *[GM_MAX_OPERANDS]){x, y});
}

#endif
