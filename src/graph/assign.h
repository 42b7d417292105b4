/* Changing some elements of a node, in whichever copy is up to date, so that
   the array does not cross the link. */

#ifndef GM_GRAPH_ASSIGN_H
#define GM_GRAPH_ASSIGN_H

#include "graph/node.h"
#include "runtime/session.h"

/* Writes `values`, which are of the node's class and complexity, at `count`
   positions of a node that has no copy on the host.  The caller gives up the
   node for `*result`, which has the same buffer unless others share that.
   Fails with GM_UNSUPPORTED, having changed no value, if the assignment is
   better made on the host. */
gm_status gm_assign_on_device(gm_session *session, gm_node *node,
                              const size_t *positions, size_t count,
                              const void *values, gm_node **result);

/* The host's program assigns to a host copy itself.  If this returns true in
   `*survives`, the node has let go of its host copy, and keeps its copy on the
   device.  The caller must then release it, or call gm_end_host_assignment. */
gm_status gm_begin_host_assignment(gm_session *session, gm_node *node,
                                   bool *survives);

/* `host` has the node's class and size, and differs from its last host copy
   only from position `first` to before `end`. */
void gm_end_host_assignment(gm_node *node, gm_host_array host, size_t first,
                            size_t end);

#endif
