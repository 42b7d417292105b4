/* The scheduler holds every rule about what is materialized, where and when.

   It only decides: the rest of this folder acts on its answers, and no decision
   changes a value.  Several rules use the ski-rental strategy: keep paying a
   small recurring cost until the total equals the one-off cost that would end
   it, and then pay that.  This is never worse than twice the optimum. */

#ifndef GM_GRAPH_SCHEDULER_H
#define GM_GRAPH_SCHEDULER_H

#include "graph/node.h"
#include "runtime/session.h"

/* Whether an array is so small that Octave's own operators are faster. */
bool gm_is_small(const gm_session *session, double elements);

/* Where to compute. */

/* Whether work of this cost is worth the wait for a device. */
bool gm_repays_round_trip(const gm_session *session, double cost);

/* Pins a new node that calls a library function to one backend, so that every
   read of it gives the same bits. */
gm_status gm_pin(gm_session *session, gm_node *node);

/* If two of the nodes are pinned to different backends, returns the smaller,
   which must be materialized before they are combined.  Otherwise null. */
gm_node *gm_pinned_elsewhere(gm_node *const *nodes, size_t count);

/* Chooses where to compute or search these nodes: a device, GM_HOST, or
   GM_ANY_DEVICE, which leaves the choice to the dispatcher.  `for_host` says
   that the values are wanted on the host. */
gm_status gm_place(gm_session *session, gm_node *const *nodes, size_t count,
                   bool for_host, unsigned *device);

/* Chooses where to keep a search's gpudata result.  On entry `*device` is where
   the search runs, and on return it is a device or GM_HOST. */
gm_status gm_place_result(gm_session *session, double elements,
                          unsigned *device);

/* Records that a device is about to read a stored node, to evaluate `root`.
   Returns whether to upload the node and keep it there, rather than stream
   it. */
bool gm_should_upload(gm_node *node, const gm_node *root);

/* Records `trips` round trips to read or write a few of the node's elements.
   Returns whether the node should get a copy on the host instead. */
bool gm_should_download(const gm_session *session, gm_node *node, size_t trips);

/* Whether to assign `values` to some `elements` of a node on the device that
   would compute them, rather than on the host. */
bool gm_should_assign_on_device(const gm_session *session, gm_node *node,
                                const gm_node *values, size_t elements);

/* Whether a sum or a product of these slices should be a lazy fold, rather than
   a task of its own. */
bool gm_should_fold(gm_shape slices, bool is_stored);

/* When to materialize.  These rules store only a node that passes gm_fits.  The
   exception is when each iteration of a loop would otherwise take longer than
   the last, and the host has ample room. */

/* Whether the node is within the "memory" setting, or not much larger than an
   array that it reads. */
bool gm_fits(const gm_session *session, const gm_node *node);

/* Whether the user's script could have held an array of this size without
 * gpudata. */
bool gm_fits_host(double bytes);

/* Whether a new node's expression has grown enough that it should be stored.
   This keeps time and memory constant in a loop that feeds its result back. */
bool gm_has_outgrown(const gm_session *session, gm_node *node);

/* An operand is hoisted only if each of its elements is used this often. */
enum { GM_MANY_REPEATS = 16 };

/* Whether to store an operand before it is broadcast to `elements` elements,
   rather than recompute it for each. */
bool gm_is_worth_hoisting(const gm_session *session, gm_node *operand,
                          size_t elements);

/* Records one more evaluation of `root`.  Sets `*reused` to a costly node that
   the root depends on and that has been computed often enough to be worth
   storing, or to null.  With `may_be_root`, the root itself is a candidate. */
gm_status gm_find_reused(const gm_session *session, gm_node *root,
                         bool may_be_root, gm_node **reused);

/* Whether the references to a node, apart from `others` of them, all come from
   subviews (see gm_is_subview) that together have at most half its elements. */
bool gm_is_held_by_subviews(const gm_node *node, size_t others);

/* Whether buffers have grown enough for another garbage collection, which calls
   gm_saves_memory on every lazy node. */
bool gm_is_due_for_collection(void);

/* Whether storing a lazy node would free much more memory than it takes. */
bool gm_saves_memory(const gm_session *session, gm_node *node);

#endif
