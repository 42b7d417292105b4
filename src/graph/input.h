/* Turns a node into the input of a task.  A stored node gives a view of its
   buffer.  A lazy node is compiled into an expression, which the task evaluates
   as it runs. */

#ifndef GM_GRAPH_INPUT_H
#define GM_GRAPH_INPUT_H

#include "graph/node.h"
#include "ops/reduce/collapse.h"
#include "runtime/session.h"

/* The buffers that an open input reads are locked, so they are not evicted or
   moved until it is closed. */
typedef struct {
  gm_view view;
  gm_compiled *expression; /* null if the view is of memory */
  gm_node_list locked;
} gm_input;

/* Leaves the input ready to be opened again.  A new input must be zeroed before
   it is opened. */
void gm_close_input(gm_input *input);
#define GM_CLOSED_INPUT __attribute__((cleanup(gm_close_input))) gm_input

/* Each of these takes a node that is not empty and whose complexity is known,
   and the `device` that gm_place chose. */

/* Opens the node in whichever shape is fastest to evaluate, for a task that
   only needs the elements in order. */
gm_status gm_open_in_order(gm_session *session, gm_node *node, unsigned device,
                           gm_input *input);

/* Opens a contiguous node as a view of memory on `device`, which may be
   GM_HOST. Fails with GM_DEVICE_FULL if there is no room for it. */
gm_status gm_open_on(gm_session *session, gm_node *node, unsigned device,
                     gm_shape shape, gm_input *input);

/* Opens the node for a reduction over some dimensions of `size`, which may be a
   reshaping of the node's own size.  Fails with GM_UNSUPPORTED if the node is
   lazy and reduced and kept dimensions alternate too often for one loop
   nest. */
gm_status gm_open_to_reduce(gm_session *session, gm_node *node, unsigned device,
                            gm_size size, const bool *reduced,
                            gm_collapsed *collapsed, gm_input *input);

/* Opens the node in the given shape.  If some load has no constant stride along
   the axis, the program must compute each position, which is slow.  That case
   fails with GM_UNSUPPORTED unless `may_be_slow` is set. */
gm_status gm_open_in_shape(gm_session *session, gm_node *node, unsigned device,
                           gm_shape shape, bool may_be_slow, gm_input *input);

#endif
