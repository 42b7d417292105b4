/* The scheduler: every rule about what is materialized, where and when.

   It only decides.  The rest of this folder asks it and then acts, and no
   decision changes a value.  Several rules share one idea: keep paying a small
   cost until the total equals a large one that would end it, and then pay the
   large one.  That is never worse than twice the best choice. */

#ifndef GM_GRAPH_SCHEDULER_H
#define GM_GRAPH_SCHEDULER_H

#include "graph/node.h"
#include "runtime/session.h"

/* Whether Octave's own operators are quicker on so few elements. */
bool gm_is_small(const gm_session *session, double elements);

/* Where. */

/* Pins a new node that calls a library function to one backend, so that every
   read of it gives the same bits. */
gm_status gm_pin(gm_session *session, gm_node *node);

/* Of nodes that are pinned to different backends, one that must be materialized
   before they are used together; or null. */
gm_node *gm_pinned_elsewhere(gm_node *const *nodes, size_t count);

/* Where to compute or search these nodes: on a device, on GM_HOST, or on
   GM_ANY_DEVICE.  `for_host` says that the values are wanted on the host. */
gm_status gm_place(gm_session *session, gm_node *const *nodes, size_t count,
                   bool for_host, unsigned *device);

/* Where to keep a gpudata that a search gives.  `*device` starts as the
   search's, and ends as a device or GM_HOST. */
gm_status gm_place_result(gm_session *session, double elements,
                          unsigned *device);

/* Whether a stored node should stay on the device that is about to read
   `elements` of it, rather than be streamed there. */
bool gm_is_due_on_device(gm_node *node, size_t elements);

/* Counts so many trips to read or write a few of its elements, and says whether
   the node should get a copy on the host instead. */
bool gm_is_due_on_host(const gm_session *session, gm_node *node, size_t trips);

/* When.  These rules materialize only what fits, unless the time of a loop
   would otherwise grow with each step and the host has ample room. */

bool gm_fits(const gm_session *session, const gm_node *node);

/* Whether a new node ends a chain that should be cut here.  A loop that feeds a
   result back thus takes the same time and memory at every step. */
bool gm_has_outgrown(const gm_session *session, gm_node *node);

/* Whether to compute an operand once, rather than at each of the `elements`
   that it is about to be broadcast to. */
bool gm_is_worth_hoisting(const gm_session *session, gm_node *operand,
                          size_t elements);

/* Counts one more evaluation of `root`, and finds a costly node beneath it that
   has been computed often enough to be worth storing; or null.  With
   `may_be_root` that includes the root. */
gm_status gm_find_reused(const gm_session *session, gm_node *root,
                         bool may_be_root, gm_node **reused);

/* Whether all but `others` of the references to a node are slices, which
   together are much smaller than it. */
bool gm_is_held_by_slices(const gm_node *node, size_t others);

/* Whether buffers have grown enough for another collection, which asks the next
   question of every lazy node. */
bool gm_is_due_for_collection(void);

/* Whether storing a lazy node would free much more memory than it takes. */
bool gm_saves_memory(const gm_session *session, gm_node *node);

#endif
