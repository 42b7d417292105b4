/* Sums and products along one dimension, which counts from 0.

   A short one becomes a lazy fold, so that whatever reads it computes it on the
   way.  A long one is computed at once.  Every function here takes nodes that
   are not empty, and fails with GM_UNSUPPORTED, and no message, if Octave
   should compute the result. */

#ifndef GM_GRAPH_SUMS_H
#define GM_GRAPH_SUMS_H

#include "graph/node.h"
#include "ops/accumulate.h"
#include "runtime/session.h"

/* Octave's sum, prod or cumsum, with the same bits.  The work is done in
   `type`, which is single or double. */
gm_status gm_accumulate_along(gm_session *session, gm_accumulation kind,
                              gm_node *node, gm_class type, size_t dim,
                              gm_node **result);

/* The terms of Octave's sumsq, for a single or double node. */
gm_status gm_squared_moduli(gm_session *session, gm_node *node,
                            gm_node **result);

/* The sum of a single or double node, for callers that need not match Octave's
   order of adding.  It is the same on every run. */
gm_status gm_sum_in_any_order(gm_session *session, gm_node *node, size_t dim,
                              gm_node **result);

/* The number of elements that are not 0. */
gm_status gm_count_nonzero(gm_session *session, gm_node *node, double *count);

/* The norm of all the elements of a single or double node, for a `p` of 1, 2 or
   Inf. */
gm_status gm_norm(gm_session *session, gm_node *node, double p, double *norm);

#endif
