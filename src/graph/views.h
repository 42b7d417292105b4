/* Reshaping, permuting and indexing a node.  Each makes a lazy view and copies
   no data.  The caller must have checked the arguments, and the result must not
   be empty. */

#ifndef GM_GRAPH_VIEWS_H
#define GM_GRAPH_VIEWS_H

#include "graph/node.h"
#include "runtime/session.h"

gm_status gm_reshape(gm_node *node, gm_size size, gm_node **result);

/* Dimension k of the result is dimension order[k] of the node, counting from 0.
   `size` is the size of the result. */
gm_status gm_permute(gm_session *session, gm_node *node, const size_t *order,
                     gm_size size, gm_node **result);

/* Swaps the rows and the columns of a matrix. */
gm_status gm_transpose(gm_session *session, gm_node *node, gm_node **result);

/* Repeats the node along each dimension until it has `size`, as repmat does. */
gm_status gm_repeat(gm_session *session, gm_node *node, gm_size size,
                    gm_node **result);

/* Selects `count` zero-based positions along a dimension of length `extent`.
   They are first, first + stride and so on, unless `list` gives them as a row
   of doubles. */
typedef struct {
  size_t extent, count, first;
  ptrdiff_t stride;
  gm_node *list;
} gm_subscript;

/* The product of the subscripts' extents must be the node's number of elements,
   and the product of their counts must be that of `size`. */
gm_status gm_index(gm_session *session, gm_node *node,
                   const gm_subscript *subscripts, size_t count, gm_size size,
                   gm_node **result);

#endif
