/* The source of inst/gpumin.mex and inst/gpumax.mex.  They exist because any
   M-file wrapper takes longer than a small `min`.  Octave calls them in
   preference to the M-files of the same name, but still takes help, demos and
   tests from the M-files. */

#include "mex/shortcut.h"

#include <string.h>

void mexFunction(int nlhs, mxArray *plhs[], int nrhs, const mxArray *prhs[]) {
  /* The address stays valid, since the gateway is never unmapped. */
  static gm_shortcut *shortcut;
  if (!shortcut) {
    mxArray *question = mxCreateString("shortcut");
    mxArray *address;
    mexCallMATLAB(1, &address, 1, &question, "__gpuminmax__");
    memcpy(&shortcut, mxGetData(address), sizeof shortcut);
  }
  shortcut(strcmp(mexFunctionName(), "gpumax") == 0, nlhs, plhs, nrhs, prhs);
}
