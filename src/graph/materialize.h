/* Materializing a node means computing its values and storing them in a buffer.
   It happens when a caller needs the values, or when a rule in scheduler.h says
   that storing them is worthwhile. */

#ifndef GM_GRAPH_MATERIALIZE_H
#define GM_GRAPH_MATERIALIZE_H

#include "graph/node.h"
#include "runtime/session.h"

/* Materializes the node wherever it is best computed.  A failure leaves the
   node unchanged. */
gm_status gm_materialize(gm_session *session, gm_node *node);

/* The same, but does nothing if the node is already a contiguous range of a
   stored node. */
gm_status gm_make_contiguous(gm_session *session, gm_node *node);

/* Materializes the node and ensures that it has a copy on the host. */
gm_status gm_materialize_on_host(gm_session *session, gm_node *node);

/* Materializes the node and ensures that it has a copy on a device.  A node
   that has no device yet goes to the default one, unless it is small. */
gm_status gm_materialize_on_device(gm_session *session, gm_node *node);

/* The gm_schedule functions materialize what the scheduler recommends.  If the
   host has no room for a node, it stays lazy and that is not an error. */

/* Call before combining `operands` into a result of `elements` elements. */
gm_status gm_schedule_operands(gm_session *session, gm_node *const *operands,
                               size_t count, size_t elements);

/* Call after making a node. */
gm_status gm_schedule_new(gm_session *session, gm_node *node);

/* Call before searching a node. */
gm_status gm_schedule_reused(gm_session *session, gm_node *node);

/* If the node is shared only by the caller and some small subviews (see
   gm_is_subview), materializes those subviews.  The caller can then change the
   node in place instead of copying it. */
gm_status gm_detach_subviews(gm_session *session, gm_node *node);

/* Garbage collection.  When buffers have grown enough since the last time,
   materializes the lazy nodes that are the only holders of larger arrays, which
   frees those arrays. */
void gm_collect(gm_session *session);

#endif
