/* A node as the input of a task: a view of its buffer if it is stored, and
   otherwise a compiled expression. */

#ifndef GM_GRAPH_INPUT_H
#define GM_GRAPH_INPUT_H

#include "graph/node.h"
#include "ops/reduce/folding.h"
#include "runtime/session.h"

/* Until it is closed, the buffers that it reads stay where they are. */
typedef struct {
  gm_view view;
  gm_compiled *expression; /* null if the view is of memory */
  gm_node_list locked;
} gm_input;

/* Leaves it zeroed, as it must be before it is opened. */
void gm_close_input(gm_input *input);
#define GM_CLOSED_INPUT __attribute__((cleanup(gm_close_input))) gm_input

/* Each of these takes a node that is not empty and whose complexity is known,
   and the `device` that gm_place chose. */

/* In whatever shape is quickest, for a task that keeps the elements' order. */
gm_status gm_open_in_order(gm_session *session, gm_node *node, unsigned device,
                           gm_input *input);

/* For a reduction over some dimensions of `size`, which may be a reshaping of
   the node's.  Fails with GM_UNSUPPORTED if an expression's dimensions would be
   reduced and kept by turns too often. */
gm_status gm_open_to_reduce(gm_session *session, gm_node *node, unsigned device,
                            gm_size size, const bool *reduced,
                            gm_folding *folding, gm_input *input);

/* In this shape.  If one stride cannot step along the rows, the program must
   compute each position, which is slow.  Unless `may_be_slow`, that fails with
   GM_UNSUPPORTED. */
gm_status gm_open_in_shape(gm_session *session, gm_node *node, unsigned device,
                           gm_shape shape, bool may_be_slow, gm_input *input);

#endif
