/* Questions about a node that only its values can answer.  Each takes one pass,
   which stores nothing, unless the answer is already known.  The node then
   remembers the answer, so a loop pays once. */

#ifndef GM_GRAPH_CHECKS_H
#define GM_GRAPH_CHECKS_H

#include "graph/node.h"
#include "runtime/session.h"

/* Makes its complexity known. */
gm_status gm_resolve_complexity(gm_session *session, gm_node *node);

/* These are for real nodes. */
gm_status gm_has_negative(gm_session *session, gm_node *node, bool *found);
gm_status gm_has_nan(gm_session *session, gm_node *node, bool *found);

/* Of a logical node.  This one is not remembered. */
gm_status gm_has_true(gm_session *session, gm_node *node, bool *found);

#endif
