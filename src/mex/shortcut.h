/* How inst/gpumin.mex and inst/gpumax.mex reach the gateway. */

#ifndef GM_MEX_SHORTCUT_H
#define GM_MEX_SHORTCUT_H

#include <mex.h>
#include <stdbool.h>

/* As mexFunction, with the user's own arguments. */
typedef void gm_shortcut(bool largest, int nlhs, mxArray *plhs[], int nrhs,
                         const mxArray *prhs[]);

#endif
