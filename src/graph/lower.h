/* Lowers a node to the intermediate representation (IR).  The result is the
   body of a loop nest: the instructions that compute one element of the node
   from the stored arrays that it depends on. */

#ifndef GM_GRAPH_LOWER_H
#define GM_GRAPH_LOWER_H

#include "graph/node.h"

typedef struct {
  bool keep_rows; /* split no searched loop */
  bool unrolls;   /* write out the terms of every fold */
} gm_lowering_options;

/* `loop` must have one iteration for each element of the node.  The finished IR
   may split or join its loops.
   Each buffer is read from the copy that gm_buffer_view gives for `device`. */
gm_status gm_lower(const gm_node *root, unsigned device, gm_loop loop,
                   gm_lowering_options options, gm_ir *ir);

#endif
