/* Broadcasting, indexing and permuting an expression, by changing how its
   leaves step.

   A dimension that the user sees is named by its extent, and by `below`, the
   elements in the dimensions before it.  Each function returns false, leaving
   the expression of no use, if its own extents cannot be cut to match, as when
   a 2 x 3 sum is reshaped to 3 x 2.  Those of a stored array nearly always
   can. */

#ifndef GM_OPS_REARRANGE_H
#define GM_OPS_REARRANGE_H

#include "ops/expression.h"

/* Makes one of its dimensions start after `below` elements, and says which. */
bool gm_cut_at(gm_expression *e, size_t below, size_t *dim);

/* Repeats it along a new dimension. */
bool gm_broadcast(gm_expression *e, size_t below, size_t extent);

/* Gives expressions with equally many elements the same extents. */
bool gm_align(gm_expression *const *expressions, size_t count);

/* Positions count from 0: first, first + step, ... unless there is a `list`,
   whose doubles count from 1. */
typedef struct {
  size_t count, first;
  ptrdiff_t step;
  const gm_leaf *list;
} gm_positions;

bool gm_select(gm_expression *e, size_t below, size_t extent,
               gm_positions positions);

/* Dimension k of the result is number order[k] of `extents`. */
bool gm_permute(gm_expression *e, size_t rank, const size_t *extents,
                const size_t *order);

#endif
