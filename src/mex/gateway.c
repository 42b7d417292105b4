/* __gpuminmax__ (NAME, NARGOUT, ...): the one entry point, behind every public
   function.  A wrapper takes a fixed number of outputs, since varargout is
   slow, and those beyond its own NARGOUT are left empty.

   Octave's errors and interrupts are C++ exceptions that unwind through this
   folder, so it holds memory only by mxMalloc, which Octave then frees. */

#include "mex/gateway.h"

#include <math.h>

#include "cpu/cpu.h"
#include "cuda/gpu.h"
#include "mex/errors.h"
#include "mex/values.h"

enum { MAX_OUTPUTS = GM_FIELDS };

/* For tests and benchmarks: the names of the vector levels that this processor
   has, best last, and the choice of one by its number. */
static void vector_levels(gm_session *unused, gm_call call) {
  (void)unused;
  const size_t levels = gm_cpu_levels();
  if (call.inputs > 0)
    gm_cpu_choose_level(
        gm_whole_number(call.in[0], "level", 1, (double)levels) - 1);
  call.out[0] = mxCreateCellMatrix(1, (mwSize)levels);
  for (size_t level = 0; level < levels; level++)
    mxSetCell(call.out[0], (mwIndex)level,
              mxCreateString(gm_cpu_level_name(level)));
}

static const struct {
  const char *name;
  void (*run)(gm_session *, gm_call);
} functions[] = {
    {"gpumin", gm_gpumin},
    {"gpumax", gm_gpumax},
    {"gpubounds", gm_gpubounds},
    {"gpuminmax", gm_gpuminmax},
    /* The methods of gpudata. */
    {"min", gm_gpumin},
    {"max", gm_gpumax},
    {"bounds", gm_gpubounds},
    {"gpudata", gm_gpudata_keep},
    {"gather", gm_gpudata_gather},
    {"release", gm_gpudata_release},
    {"vector_levels", vector_levels},
};

static gm_session session;
static bool locked;

/* Octave can drop even a locked file, after `pkg unload`.  The code and the
   session stay mapped (-z nodelete), but the lock and the hook must be renewed.
 */
static void unload(void) {
  gm_gpu_close();
  locked = false;
}

static void prepare(void) {
  if (!locked) {
    mexLock();
    mexAtExit(unload);
    locked = true;
  }
  if (session.settings.threads == 0)
    session = gm_new_session();
}

static size_t find_function(int nrhs, const mxArray *prhs[]) {
  const bool counted = nrhs >= 2 && mxIsDouble(prhs[1]) && !mxIsEmpty(prhs[1]);
  for (size_t k = 0; counted && k < GM_COUNT(functions); k++)
    if (gm_is_word(prhs[0], functions[k].name))
      return k;
  gm_set_caller("__gpuminmax__");
  gm_raise(GM_INVALID_CALL,
           "a function's name and its nargout must come first");
}

void mexFunction(int nlhs, mxArray *plhs[], int nrhs, const mxArray *prhs[]) {
  const size_t function = find_function(nrhs, prhs);
  gm_set_caller(functions[function].name);
  prepare();

  mxArray *out[MAX_OUTPUTS] = {NULL};
  const int outputs = (int)fmin(fmax(mxGetScalar(prhs[1]), 0), MAX_OUTPUTS + 1);
  functions[function].run(&session,
                          (gm_call){nrhs - 2, outputs, prhs + 2, out});
  plhs[0] = out[0];
  for (int k = 1; k < nlhs && k < MAX_OUTPUTS; k++)
    plhs[k] = out[k] ? out[k] : mxCreateDoubleMatrix(0, 0, mxREAL);
}
