/* Searching only those positions of an array that can matter, and telling the
   results as if the whole had been searched. */

#ifndef GM_MEX_SUPPORT_EXCERPT_H
#define GM_MEX_SUPPORT_EXCERPT_H

#include "mex/support/call.h"

typedef struct {
  const mxArray *array;
  const double *positions; /* of its rows in the whole, rising */
} gm_excerpt;

/* Whether it is a range that has far more elements than these k winners. */
bool gm_is_long_range(const mxArray *array, double k);

/* The few elements of one among which its k best lie, in any order. */
gm_excerpt gm_candidates_of(const mxArray *array, double k);

/* Turns ordinary indices into an excerpt into those of the whole. */
void gm_restore_indices(gm_excerpt excerpt, mxArray *indices);

#endif
