/* inst/gpumin.mex and inst/gpumax.mex.  Any wrapper in Octave's language takes
   longer than a small `min`.  Octave calls these rather than the M-files beside
   them, and still takes help, demos and tests from those. */

#include "mex/shortcut.h"

#include <string.h>

void mexFunction(int nlhs, mxArray *plhs[], int nrhs, const mxArray *prhs[]) {
  /* The address stays good, since the gateway is never unmapped. */
  static gm_shortcut *shortcut;
  if (!shortcut) {
    mxArray *question = mxCreateString("shortcut");
    mxArray *address;
    mexCallMATLAB(1, &address, 1, &question, "__gpuminmax__");
    memcpy(&shortcut, mxGetData(address), sizeof shortcut);
  }
  shortcut(strcmp(mexFunctionName(), "gpumax") == 0, nlhs, plhs, nrhs, prhs);
}
