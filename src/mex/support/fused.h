/* Builds the array that a call reduces.  That is A itself, or the lazy
   expression that the fused options ("plus", "minus" and "Transform") make from
   A. */

#ifndef GM_MEX_SUPPORT_FUSED_H
#define GM_MEX_SUPPORT_FUSED_H

#include "mex/support/arrays.h"
#include "mex/support/options.h"
#include "ops/reduce/reduce.h"

typedef struct {
  gm_array array;
  const bool *reduced;
  /* The remaining fields are set only if the array is not empty. */
  gm_reduction reduction;
  gm_view in;
  const gm_compiled *expression; /* if `in` is lazy */
} gm_reduced_array;

/* Prepares to reduce `array` itself, ignoring the fused options. */
gm_reduced_array gm_ready_to_reduce(gm_session *session, gm_array array,
                                    const gm_options *options);

gm_reduced_array gm_reduced_array_of(gm_session *session, const mxArray *value,
                                     const gm_options *options);

#endif
