/* Lowering a node to the IR: the instructions that compute one of its elements
   from the stored arrays beneath it. */

#ifndef GM_GRAPH_LOWER_H
#define GM_GRAPH_LOWER_H

#include "graph/node.h"

/* The iterations of `loop` count the node's elements.  The finished IR may
   split or join those loops, but with `keep_rows` it splits no searched one.
   Each buffer is read where gm_buffer_view finds it for `device`. */
gm_status gm_lower(const gm_node *root, unsigned device, gm_loop loop,
                   bool keep_rows, gm_ir *ir);

#endif
