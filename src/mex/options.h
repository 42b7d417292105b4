/* The dimensions and options of a reduction. */

#ifndef GM_MEX_OPTIONS_H
#define GM_MEX_OPTIONS_H

#include "core/source.h"
#include "mex/results.h"

typedef struct {
  bool largest; /* from the function's name */
  size_t dim_count;
  const double *dims;
  bool all, linear, include_nan;
  gm_method method;
  const mxArray *operand; /* of "plus" or "minus" */
  bool minus;
  gm_transform transform;
} gm_options;

/* Raises an error at the first bad argument. */
gm_options gm_parse_options(int count, const mxArray **arguments);

/* For each dimension of an array, whether it is reduced. */
const bool *gm_reduced_dims(const gm_options *options, gm_size size);

static inline bool gm_is_fusing(const gm_options *options) {
  return options->operand || options->transform != GM_IDENTITY;
}

#endif
