/* The public functions, as the gateway calls them. */

#ifndef GM_MEX_FUNCTIONS_FUNCTIONS_H
#define GM_MEX_FUNCTIONS_FUNCTIONS_H

#include "mex/support/session.h"

typedef void gm_function(gm_session *session, gm_call call);

gm_function gm_gpumin, gm_gpubounds, gm_gpumink, gm_gpucummin, gm_gpumovmin,
    gm_gpurangemin, gm_gpumintable, gm_gpuknnsearch, gm_gpuminplus,
    gm_gpugroupmin, gm_gpuminfilt, gm_gpuminmax;
gm_function gm_gpudata_keep, gm_gpudata_gather, gm_gpudata_release,
    gm_gpudata_size, gm_gpudata_describe, gm_gpudata_operate, gm_gpudata_index,
    gm_gpudata_reshape, gm_gpudata_permute, gm_gpudata_transpose;

#endif
