/* The arguments of a reduction that follow `A, []`. */

#ifndef GM_MEX_OPTIONS_H
#define GM_MEX_OPTIONS_H

#include "core/order.h"
#include "mex/results.h"

typedef struct {
  bool *reduced; /* for each dimension of the array */
  bool all, linear, include_nan;
  gm_method method;
} gm_options;

/* For an array of `size`.  Raises an error at the first bad argument. */
gm_options gm_parse_options(gm_size size, int count, const mxArray **arguments);

#endif
