/* __gpuminmax__ (NAME, ...): the one entry point, behind every public function.

   Octave's errors and interrupts are C++ exceptions that unwind through this
   folder, so it holds memory only by mxMalloc, which Octave then frees. */

#include "mex/gateway.h"

#include "cuda/gpu.h"
#include "mex/errors.h"
#include "mex/values.h"

static const struct {
  const char *name;
  void (*run)(gm_session *, gm_call);
} functions[] = {
    {"gpumin", gm_gpumin},
    {"gpumax", gm_gpumax},
    {"gpuminmax", gm_gpuminmax},
};

static gm_session session;

/* Octave can drop even a locked file, after `pkg unload`.  The code and the
   session stay mapped (-z nodelete), but the lock and the hook must be renewed.
 */
static void prepare(void) {
  if (!mexIsLocked()) {
    mexLock();
    mexAtExit(gm_gpu_close);
  }
  if (session.settings.threads == 0)
    session = gm_new_session();
}

void mexFunction(int nlhs, mxArray *plhs[], int nrhs, const mxArray *prhs[]) {
  for (size_t k = 0; nrhs > 0 && k < GM_COUNT(functions); k++)
    if (gm_is_word(prhs[0], functions[k].name)) {
      gm_set_caller(functions[k].name);
      prepare();
      functions[k].run(&session, (gm_call){nrhs - 1, nlhs, prhs + 1, plhs});
      return;
    }
  gm_set_caller("__gpuminmax__");
  gm_raise(GM_INVALID_CALL, "the first argument must name a public function");
}
