/* Makes stored nodes as the outputs of a task that the graph runs itself.  The
   scheduler chooses whether they are on the task's device or on the host. */

#ifndef GM_GRAPH_OUTPUT_H
#define GM_GRAPH_OUTPUT_H

#include "graph/node.h"
#include "runtime/session.h"

/* The nodes' buffers are locked until the outputs are closed.  The struct must
   be zeroed at first. */
typedef struct {
  size_t count;
  gm_node *node[GM_MAX_VIEWS];
  gm_view view[GM_MAX_VIEWS];
} gm_outputs;

void gm_close_outputs(gm_outputs *outputs);
#define GM_CLOSED_OUTPUTS __attribute__((cleanup(gm_close_outputs))) gm_outputs

/* Adds an array of `size`, viewed in `shape`, for a task that runs on
   `device`. */
gm_status gm_add_output(gm_session *session, gm_array_type type, gm_size size,
                        gm_shape shape, unsigned device, gm_outputs *outputs);

/* Makes the second of two outputs the indices of the first view.  Fails with
   GM_UNSUPPORTED unless the two are in the same place. */
gm_status gm_use_as_indices(gm_outputs *outputs);

/* Gives `size` with an extent of 1 along `dim`.  The new extents are in `room`,
   which must be zeroed. */
gm_status gm_reduced_size(gm_size size, size_t dim, gm_arena *room,
                          gm_size *reduced);

#endif
