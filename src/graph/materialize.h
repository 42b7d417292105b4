/* Computing the values of a node and storing them, when a caller needs them or
   the scheduler says so. */

#ifndef GM_GRAPH_MATERIALIZE_H
#define GM_GRAPH_MATERIALIZE_H

#include "graph/node.h"
#include "runtime/session.h"

/* Makes it a stored node, wherever it is best computed.  After a failure it is
   as it was. */
gm_status gm_materialize(gm_session *session, gm_node *node);

/* The same, unless it is a stretch of a stored node already. */
gm_status gm_make_contiguous(gm_session *session, gm_node *node);

/* Makes it a stored node with a copy on the host. */
gm_status gm_materialize_on_host(gm_session *session, gm_node *node);

/* The same with a copy on its device, if it has one and is not small. */
gm_status gm_materialize_on_device(gm_session *session, gm_node *node);

/* These follow the scheduler.  If the host has no room, a node just stays
   lazy. */

/* Before `operands` are used together to give so many elements. */
gm_status gm_schedule_operands(gm_session *session, gm_node *const *operands,
                               size_t count, size_t elements);

/* After a node has been made. */
gm_status gm_schedule_new(gm_session *session, gm_node *node);

/* Before a node is searched. */
gm_status gm_schedule_reused(gm_session *session, gm_node *node);

/* Materializes the slices of a node, if they are all that share it with the
   caller. */
gm_status gm_detach_slices(gm_session *session, gm_node *node);

/* Now and then, materializes the nodes that alone keep larger arrays alive. */
void gm_collect(gm_session *session);

#endif
