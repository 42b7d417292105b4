/* Applying one of Octave's element-wise functions to nodes.

   The result is lazy.  The operands are read only where Octave's answer depends
   on their values: whether a power is complex, or NaN is used as a truth
   value. */

#ifndef GM_GRAPH_ELEMENTWISE_H
#define GM_GRAPH_ELEMENTWISE_H

#include "graph/node.h"
#include "runtime/session.h"

/* These failures come with no message, since the caller has Octave's:
     GM_UNSUPPORTED    no backend has these classes, or the result is empty
     GM_NAN_AS_TRUTH
     GM_NONCONFORMANT */
gm_status gm_elementwise(gm_session *session, gm_operator op,
                         gm_node *const *operands, gm_node **result);

#endif
