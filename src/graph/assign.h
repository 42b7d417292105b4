/* Assignment to some elements of a node, and concatenation.  The values are
   written to whichever copy is up to date, on the host or on a device, so that
   the whole array is not transferred between the two. */

#ifndef GM_GRAPH_ASSIGN_H
#define GM_GRAPH_ASSIGN_H

#include "graph/views.h"

/* Assigns `values` to the elements that the subscripts select, on a device.
   They must have the node's class and complexity, and be one for each element
   or one for all.  No element may be selected twice.

   The caller then replaces its reference to the node with `*result`, which has
   no copy on the host, and which reuses the node's buffer unless the node is
   shared.  A failure changes no value.  It is GM_UNSUPPORTED if the assignment
   is better made on the host. */
gm_status gm_assign_on_device(gm_session *session, gm_node *node,
                              const gm_subscript *subscripts, size_t count,
                              gm_node *values, gm_node **result);

/* Joins real nodes of one class along `dim`, into an array of `size`. */
gm_status gm_concatenate(gm_session *session, gm_node *const *nodes,
                         size_t count, size_t dim, gm_size size,
                         gm_node **result);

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
