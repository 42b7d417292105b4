/* Reducing an array, and making the results that the call asks for. */

#ifndef GM_MEX_SUPPORT_REDUCTION_H
#define GM_MEX_SUPPORT_REDUCTION_H

#include "mex/support/fused.h"
#include "ops/reduce/results.h"

/* Of call.in[0].  `fields` says what each of the function's outputs is.  A
   sparse matrix or a range is expanded only for the fused options. */
void gm_reduce(gm_session *session, gm_call call, const gm_field *fields,
               const gm_options *options);

/* The same of another array, for results that are reshaped to `size`. */
void gm_reduce_to(gm_session *session, gm_call call, const gm_field *fields,
                  const gm_options *options, gm_reduced_array array,
                  gm_size size);

#endif
