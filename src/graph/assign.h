/* Assignment to some elements of a node.  The values are written to whichever
   copy is up to date, on the host or on a device, so that the whole array is
   not transferred between the two. */

#ifndef GM_GRAPH_ASSIGN_H
#define GM_GRAPH_ASSIGN_H

#include "graph/node.h"
#include "runtime/session.h"

/* Writes `values`, which must match the node's class and complexity, at `count`
   positions of a node that has no copy on the host.  The caller then replaces
   its reference to the node with `*result`, which reuses the node's buffer
   unless the node is shared.  Fails with GM_UNSUPPORTED, having changed no
   value, if the assignment is better made on the host. */
gm_status gm_assign_on_device(gm_session *session, gm_node *node,
                              const size_t *positions, size_t count,
                              const void *values, gm_node **result);

/* Call this before Octave assigns to the node's host array.  If `*survives` is
   set, the node has released its host copy and kept its device copy.  The
   caller must then either release the node or call gm_end_host_assignment. */
gm_status gm_begin_host_assignment(gm_session *session, gm_node *node,
                                   bool *survives);

/* Gives the node `host` as its new host copy.  `host` must have the node's
   class and size, and differ from the previous host copy only at positions in
   [first, end), which are marked stale on the device. */
void gm_end_host_assignment(gm_node *node, gm_host_array host, size_t first,
                            size_t end);

#endif
