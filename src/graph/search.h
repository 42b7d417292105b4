/* Prepares nodes as the inputs of a search: chooses where it runs, and
   materializes what it cannot read lazily.  Also has the reductions that
   the graph runs itself. */

#ifndef GM_GRAPH_SEARCH_H
#define GM_GRAPH_SEARCH_H

#include "graph/input.h"

/* Materializes what the scheduler wants stored, and chooses where a search of
   these nodes runs.  Their complexity is then known. */
gm_status gm_plan_search(gm_session *session, gm_node *const *nodes,
                         size_t count, unsigned *device);

/* Like the functions of input.h, but these materialize a node that the search
   cannot read as an expression.  `stored` forces that for any lazy node. */
gm_status gm_input_to_reduce(gm_session *session, gm_node *node,
                             unsigned device, gm_size size, const bool *reduced,
                             gm_collapsed *collapsed, gm_input *input);
gm_status gm_input_in_shape(gm_session *session, gm_node *node, unsigned device,
                            gm_shape shape, bool stored, gm_input *input);

/* Reduces a real node along the zero-based dimension `dim`.  With a `count` of
   1 the result is the winners.  With 3 the results are the winners, the
   opposite extremes, and the totals as doubles, added in any order. */
gm_status gm_reduce_along(gm_session *session, gm_node *node, size_t dim,
                          gm_criteria criteria, size_t count,
                          gm_node **results);

/* The logical node that is true where a real node is not 0, NaN included. Fails
   with GM_UNSUPPORTED for a complex node. */
gm_status gm_new_nonzero(gm_session *session, gm_node *node, gm_node **mask);

/* Octave's `any` or `all` along the zero-based dimension `dim`.  Fails with
   GM_UNSUPPORTED, and no message, if Octave should compute the result. */
gm_status gm_any_or_all(gm_session *session, gm_node *node, size_t dim,
                        bool all, gm_node **result);

#endif
