/* The function pointer through which inst/gpumin.mex and inst/gpumax.mex call
   the gateway without going through the interpreter.  They get it by calling
   `__gpuminmax__ ("shortcut")` once. */

#ifndef GM_MEX_SHORTCUT_H
#define GM_MEX_SHORTCUT_H

#include <mex.h>
#include <stdbool.h>

/* Like mexFunction, with the user's own arguments.  `largest` selects
   gpumax. */
typedef void gm_shortcut(bool largest, int nlhs, mxArray *plhs[], int nrhs,
                         const mxArray *prhs[]);

#endif
