/* Runs the reduction behind gpumin, gpumax and gpubounds, and makes the outputs
   that the call asks for.  Sparse matrices and long ranges have their own
   paths, which do not expand them. */

#ifndef GM_MEX_SUPPORT_REDUCTION_H
#define GM_MEX_SUPPORT_REDUCTION_H

#include "mex/support/fused.h"
#include "ops/reduce/results.h"

/* Reduces call.in[0].  `fields` says what each output of the function holds.  A
   sparse matrix or a long range is expanded for the fused options ("plus",
   "minus" and "Transform"). */
void gm_reduce(gm_session *session, gm_call call, const gm_field *fields,
               const gm_options *options);

/* Reduces `array` instead, and gives each output the size `size`. */
void gm_reduce_to(gm_session *session, gm_call call, const gm_field *fields,
                  const gm_options *options, gm_reduced_array array,
                  gm_size size);

#endif
