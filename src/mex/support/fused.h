/* The array that a call reduces: A, or what the fused options make of it. */

#ifndef GM_MEX_SUPPORT_FUSED_H
#define GM_MEX_SUPPORT_FUSED_H

#include "mex/support/arrays.h"
#include "mex/support/options.h"
#include "ops/reduce/reduce.h"

typedef struct {
  gm_array array;
  const bool *reduced;
  /* Unless it is empty: */
  gm_reduction reduction;
  gm_view in;
  const gm_compiled *expression; /* if that is lazy */
} gm_reduced_array;

/* Of the array itself, whatever the fused options. */
gm_reduced_array gm_folded(gm_session *session, gm_array array,
                           const gm_options *options);

gm_reduced_array gm_reduced_array_of(gm_session *session, const mxArray *value,
                                     const gm_options *options);

#endif
