/* Positions as arrays: Octave's find, and the subscript lists that a mask or an
   array of indices stands for.  They are made where the node is, so a large
   subscript need not visit the host.

   Both functions take a node that is not empty, and fail with GM_UNSUPPORTED,
   and no message, if Octave should do the work.  That includes every case with
   an empty result or an error. */

#ifndef GM_GRAPH_FIND_H
#define GM_GRAPH_FIND_H

#include "graph/node.h"
#include "runtime/session.h"

/* A column with the first `limit` indices at which a logical node is true. */
gm_status gm_find(gm_session *session, gm_node *mask, double limit,
                  gm_node **indices);

/* The list, as gm_subscript takes it, for subscripting a dimension of length
   `extent` by `subscript`. */
gm_status gm_subscript_list(gm_session *session, gm_node *subscript,
                            size_t extent, gm_node **list);

#endif
