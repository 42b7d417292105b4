/* The implementations of the public functions, which gateway.c calls by name.
   Each min function also serves as its max version, when `call.largest` is
   set. */

#ifndef GM_MEX_FUNCTIONS_FUNCTIONS_H
#define GM_MEX_FUNCTIONS_FUNCTIONS_H

#include "mex/support/call.h"

typedef void gm_function(gm_session *session, gm_call call);

gm_function gm_gpumin, gm_gpubounds, gm_gpumink, gm_gpucummin, gm_gpumovmin,
    gm_gpurangemin, gm_gpumintable, gm_gpuknnsearch, gm_gpuminplus,
    gm_gpugroupmin, gm_gpuminfilt, gm_gpuminmax, gm_gpudata, gm_gather,
    gm_device_report;

#endif
