/* Reshaping, permuting and indexing a node, none of which copies it.  The
   caller has checked the arguments, and the result is not empty. */

#ifndef GM_GRAPH_VIEWS_H
#define GM_GRAPH_VIEWS_H

#include "graph/node.h"
#include "runtime/session.h"

gm_status gm_reshape(gm_node *node, gm_size size, gm_node **result);

/* Dimension k of the result, which has `size`, is dimension order[k] of the
   node, from 0. */
gm_status gm_permute(gm_session *session, gm_node *node, const size_t *order,
                     gm_size size, gm_node **result);

/* Picks `count` positions along a dimension of length `extent`.  They are
   first, first + stride and so on, from 0, unless there is a `list`: a row of
   doubles. */
typedef struct {
  size_t extent, count, first;
  ptrdiff_t stride;
  gm_node *list;
} gm_subscript;

/* The extents of the subscripts multiply to the node's number of elements, and
   their counts to that of `size`. */
gm_status gm_index(gm_session *session, gm_node *node,
                   const gm_subscript *subscripts, size_t count, gm_size size,
                   gm_node **result);

#endif
