/* An excerpt is a copy of only those elements of an array that can affect a
   search, such as the ends of a long range.  This module makes the excerpt of a
   range, and maps indices into an excerpt back to the whole array. */

#ifndef GM_MEX_SUPPORT_EXCERPT_H
#define GM_MEX_SUPPORT_EXCERPT_H

#include "mex/support/call.h"

typedef struct {
  const mxArray *array;
  const double *positions; /* of its rows in the whole array, ascending */
} gm_excerpt;

/* Whether `array` is a range so much longer than k that an excerpt pays off. */
bool gm_is_long_range(const mxArray *array, double k);

/* The few elements of a range that include its k best, whichever ordering the
   search uses. */
gm_excerpt gm_candidates_of(const mxArray *array, double k);

/* Converts `indices`, which is not a gpudata, in place from positions in the
   excerpt to positions in the whole array. */
void gm_restore_indices(gm_excerpt excerpt, mxArray *indices);

#endif
