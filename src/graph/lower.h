/* Lowers a node to the intermediate representation (IR).  The result is the
   body of a loop nest: the instructions that compute one element of the node
   from the stored arrays that it depends on. */

#ifndef GM_GRAPH_LOWER_H
#define GM_GRAPH_LOWER_H

#include "graph/node.h"

/* `loop` must have one iteration for each element of the node.  The finished IR
   may split or join its loops, but with `keep_rows` no searched loop is split.
   Each buffer is read from the copy that gm_buffer_view gives for `device`. */
gm_status gm_lower(const gm_node *root, unsigned device, gm_loop loop,
                   bool keep_rows, gm_ir *ir);

#endif
