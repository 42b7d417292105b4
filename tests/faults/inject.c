/* The gateway of the test build, with one more function:

     [calls, held, victim] = __gpuminmax__ ("inject", number, kind)

   makes CUDA call `number`, counted from now, fail; 0 means none.  Kind 0 is a
   passing fault, 1 a lack of memory, and 2 ruins the context for good.  It
   returns the calls since its last use, the CUDA objects that exist, and what
   failed. */

#include "inject.h"

#include <stdatomic.h>
#include <string.h>

/* The product's own is renamed. */
#undef mexFunction
#include <mex.h>
void gm_product_gateway(int nlhs, mxArray *plhs[], int nrhs,
                        const mxArray *prhs[]);

enum { PASSING, NO_MEMORY, RUINOUS };

static atomic_long calls, held;
static long doomed_call, kind;
static _Atomic(const char *) victim;
static atomic_bool ruined;

static bool releases(const char *name) {
  return strstr(name, "Free") || strstr(name, "Destroy");
}

static bool acquires(const char *name) {
  return strstr(name, "Malloc") || strstr(name, "Create");
}

/* Nothing can be done if tidying up fails, so those calls are spared. */
bool gm_is_doomed(const char *name) {
  if (releases(name) || strcmp(name, "cuCtxSetCurrent") == 0)
    return false;
  if (++calls != doomed_call)
    return ruined;
  victim = name;
  ruined = kind == RUINOUS;
  return true;
}

cudaError_t gm_injected_error(void) {
  const cudaError_t errors[] = {cudaErrorInvalidValue,
                                cudaErrorMemoryAllocation,
                                cudaErrorIllegalAddress};
  return errors[ruined ? RUINOUS : kind];
}

cudaError_t gm_note_outcome(const char *name, cudaError_t error) {
  if (error == cudaSuccess)
    held += acquires(name) - releases(name);
  return error;
}

void mexFunction(int nlhs, mxArray *plhs[], int nrhs, const mxArray *prhs[]) {
  char name[sizeof "inject"];
  if (nrhs != 3 || nlhs != 3 || mxGetString(prhs[0], name, sizeof name) != 0 ||
      strcmp(name, "inject") != 0) {
    gm_product_gateway(nlhs, plhs, nrhs, prhs);
    return;
  }
  plhs[0] = mxCreateDoubleScalar((double)calls);
  plhs[1] = mxCreateDoubleScalar((double)held);
  plhs[2] = mxCreateString(victim ? victim : "");
  calls = 0;
  victim = NULL;
  doomed_call = (long)mxGetScalar(prhs[1]);
  kind = (long)mxGetScalar(prhs[2]);
}
