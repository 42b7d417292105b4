/* Helpers for building lazy expressions inside the package's functions.  They
   raise the package's errors instead of returning a status.  Each node that
   they return is released when the call ends. */

#ifndef GM_MEX_SUPPORT_NODES_H
#define GM_MEX_SUPPORT_NODES_H

#include "graph/node.h"
#include "mex/support/call.h"

/* Takes over a reference, and releases it when the call ends. */
gm_node *gm_hold(gm_node *node);

/* The node of a gpudata or an ordinary array, with its complexity resolved.
   Sparse and other compact arrays are expanded.  Raises an error for a class
   that cannot be ordered. */
gm_node *gm_node_of(gm_session *session, const mxArray *value);

/* The same, but a scalar becomes a constant in the program. */
gm_node *gm_operand_of(gm_session *session, const mxArray *value);

gm_node *gm_constant(double value);
gm_node *gm_reshaped(gm_node *node, gm_size size);

/* Applies an operator lazily, or has Octave compute it at once if no backend
   supports the operands.  The result's complexity is resolved. */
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
