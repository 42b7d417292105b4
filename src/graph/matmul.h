/* The matrix product of two nodes.  There are four ways to compute it.

   - With few terms for each result, it is a lazy fold of element-wise products.
   - A matrix times a vector is a sum of such products, which stores neither
     them nor the matrix.
   - A result that is much larger than the operands stays lazy, and whatever
     reads it has BLAS compute a few columns at a time.
   - Otherwise BLAS computes it at once. */

#ifndef GM_GRAPH_MATMUL_H
#define GM_GRAPH_MATMUL_H

#include "graph/node.h"
#include "runtime/session.h"

/* The nodes must be matrices that conform and are not empty.  `is_symmetric`
   says that one is the other's transpose.  Fails with GM_UNSUPPORTED, and no
   message, if Octave should compute the result. */
gm_status gm_multiply(gm_session *session, gm_node *a, gm_node *b,
                      bool is_symmetric, gm_node **result);

#endif
