#include "mex/support/excerpt.h"

#include "mex/support/values.h"

/* Expanding a range is faster than taking an excerpt, unless it has more than
   LONG_RANGE elements plus ELEMENTS_PER_WINNER for each winner. */
enum { LONG_RANGE = 4096, ELEMENTS_PER_WINNER = 16 };

bool gm_is_long_range(const mxArray *array, double k) {
  return mxIsDouble(array) &&
         (double)mxGetNumberOfElements(array) >
             LONG_RANGE + ELEMENTS_PER_WINNER * k &&
         gm_is_range(array);
}

gm_excerpt gm_candidates_of(const mxArray *array, double k) {
  mxArray *found[2];
  mxArray *exact_length = mxCreateNumericMatrix(1, 1, mxINT64_CLASS, mxREAL);
  *mxGetInt64s(exact_length) = (int64_t)mxGetNumberOfElements(array);
  mexCallMATLAB(
      2, found, 3,
      (mxArray *[]){(mxArray *)array, exact_length, mxCreateDoubleScalar(k)},
      "__gpuminmax_range__");
  return (gm_excerpt){found[0], mxGetData(gm_expanded(found[1]))};
}

void gm_restore_indices(gm_excerpt excerpt, mxArray *indices) {
  const size_t count = (size_t)mxGetNumberOfElements(indices);
  double *index = count > 0 ? mxGetData(indices) : NULL;
  for (size_t k = 0; k < count; k++)
    index[k] = excerpt.positions[(size_t)index[k] - 1];
}
