/* Applying one of Octave's element-wise functions to nodes.

   The result is lazy.  The operands are read only where Octave's answer depends
   on their values: whether a power is complex, or NaN is used as a truth
   value. */

#ifndef GM_GRAPH_ELEMENTWISE_H
#define GM_GRAPH_ELEMENTWISE_H

#include "graph/node.h"
#include "runtime/session.h"

/* These failures set no message, because the caller raises Octave's own error
   or lets Octave compute the result:
     GM_UNSUPPORTED    no backend has these classes, or the result is empty
     GM_NAN_AS_TRUTH   a NaN is used as a truth value
     GM_NONCONFORMANT  the sizes do not broadcast */
gm_status gm_elementwise(gm_session *session, gm_operator op,
                         gm_node *const *operands, gm_node **result);

/* The same for real operands, rounded as Octave's operators on scalars are.
   Nothing is checked: a result that would be complex is unspecified, and NaN
   counts as true.  The caller passes its last result to gm_schedule_new. */
gm_status gm_real_elementwise(gm_session *session, gm_operator op,
                              gm_node *const *operands, gm_node **result);

#endif
