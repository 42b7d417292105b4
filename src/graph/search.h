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

/* The results of a reduction.  Each value is also their number. */
typedef enum {
  GM_WINNERS = 1,
  GM_WINNERS_AND_INDICES,
  /* The winners, the opposite extremes, and the totals as doubles, added in any
     order. */
  GM_BOUNDS_AND_TOTALS
} gm_wanted;

/* Reduces a real node along the zero-based dimension `dim`.  Fails with
   GM_UNSUPPORTED if a device has room for the winners but not their indices. */
gm_status gm_reduce_along(gm_session *session, gm_node *node, size_t dim,
                          gm_criteria criteria, gm_wanted wanted,
                          gm_node **results);

/* The logical node that is true where a real node is not 0, NaN included. Fails
   with GM_UNSUPPORTED for a complex node. */
gm_status gm_new_nonzero(gm_session *session, gm_node *node, gm_node **mask);

/* Octave's `any` or `all` along the zero-based dimension `dim`.  Fails with
   GM_UNSUPPORTED, and no message, if Octave should compute the result. */
gm_status gm_any_or_all(gm_session *session, gm_node *node, size_t dim,
                        bool all, gm_node **result);

#endif
