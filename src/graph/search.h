/* Prepares nodes as the inputs of a search: chooses where it runs, and
   materializes what it cannot read lazily.  Also has `any` and `all`, the two
   searches that the graph runs itself. */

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

/* Octave's `any` or `all` along the zero-based dimension `dim`.  Fails with
   GM_UNSUPPORTED, and no message, if Octave should compute the result. */
gm_status gm_any_or_all(gm_session *session, gm_node *node, size_t dim,
                        bool all, gm_node **result);

#endif
