/* Properties of a node that can be found only by reading its values.  Unless
   the answer is already known, each check is one reduction that does not
   materialize the node.  The answer is cached in the node, so a loop that asks
   repeatedly pays only once. */

#ifndef GM_GRAPH_CHECKS_H
#define GM_GRAPH_CHECKS_H

#include "graph/node.h"
#include "runtime/session.h"

/* Sets the node's complexity to GM_REAL or GM_COMPLEX if it is unknown. */
gm_status gm_resolve_complexity(gm_session *session, gm_node *node);

/* These two require a real node. */
gm_status gm_has_negative(gm_session *session, gm_node *node, bool *found);
gm_status gm_has_nan(gm_session *session, gm_node *node, bool *found);

/* Whether any real or imaginary part is infinite or NaN. */
gm_status gm_has_nonfinite(gm_session *session, gm_node *node, bool *found);

/* Whether any element of a double node is so large or small that arithmetic on
   it might overflow or underflow.  0 counts as extreme in a divisor.  This
   answer is not cached. */
gm_status gm_has_extreme(gm_session *session, gm_node *node, bool is_divisor,
                         bool *found);

/* Requires a logical node.  This answer is not cached. */
gm_status gm_has_true(gm_session *session, gm_node *node, bool *found);

#endif
