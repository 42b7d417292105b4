/* __gpuminmax__ (NAME, NARGOUT, ...) is the one entry point behind every public
   function.  An M-file wrapper always asks for a fixed number of outputs,
   because varargout is slow.  Outputs beyond the wrapper's NARGOUT are left
   empty.

   Octave's errors and interrupts are C++ exceptions that unwind through the C
   code in this folder.  That code must therefore allocate with mxMalloc, which
   Octave frees, and register any other resource with gm_defer. */

#include <math.h>

#include "base/threads.h"
#include "cpu/cpu.h"
#include "cuda/gpu.h"
#include "mex/functions/functions.h"
#include "mex/shortcut.h"
#include "mex/support/options.h"
#include "mex/support/outputs.h"
#include "mex/support/values.h"
#include "octave/bridge.h"
#include "octave/errors.h"
#include "runtime/device_memory.h"

/* For tests and benchmarks: returns the names of the SIMD levels that this
   processor supports, best last.  An argument selects one by its number. */
static void simd_levels(gm_session *unused, gm_call call) {
  (void)unused;
  const size_t levels = gm_cpu_simd_levels();
  if (call.inputs > 0)
    gm_cpu_choose_simd_level(
        gm_whole_number(call.in[0], "level", 1, (double)levels) - 1);
  call.out[0] = mxCreateCellMatrix(1, (mwSize)levels);
  for (size_t level = 0; level < levels; level++)
    mxSetCell(call.out[0], (mwIndex)level,
              mxCreateString(gm_cpu_simd_level_name(level)));
}

/* For tests: what the executor has done so far. */
static void counters(gm_session *unused, gm_call call) {
  (void)unused;
  const char *names[] = {"cpu_tasks", "gpu_tasks", "uploaded", "downloaded"};
  const size_t counts[] = {gm_counters.cpu_tasks, gm_counters.gpu_tasks,
                           gm_counters.uploaded, gm_counters.downloaded};
  call.out[0] = mxCreateStructMatrix(1, 1, GM_COUNT(names), names);
  for (size_t k = 0; k < GM_COUNT(names); k++)
    mxSetField(call.out[0], 0, names[k],
               mxCreateDoubleScalar((double)counts[k]));
}

/* For tests: see gm_interrupt_at. */
static void interrupt_at(gm_session *unused, gm_call call) {
  (void)unused;
  const size_t fatal =
      call.inputs > 0 ? gm_whole_number(call.in[0], "poll", 0, 0x1p53) : 0;
  call.out[0] = mxCreateDoubleScalar((double)gm_interrupt_at(fatal));
}

/* For tests: sets max_host_cost in gm_settings. */
static void max_host_cost(gm_session *own, gm_call call) {
  gm_check_counts(call, 1, "a limit is", 0);
  own->runtime.settings.max_host_cost =
      gm_whole_number(call.in[0], "limit", 1, GM_MAX_TILE_COST);
}

/* Searched in order, so the most frequent come first.  gpumin must be entry 0,
   which `shortcut` runs.  `twin` is the name of a function's max version. */
static const struct {
  const char *name, *twin;
  gm_function *run;
} functions[] = {
    {"gpumin", "gpumax", gm_gpumin},
    {"min", "max", gm_gpumin},
    {"gpubounds", NULL, gm_gpubounds},
    {"gpumink", "gpumaxk", gm_gpumink},
    {"gpucummin", "gpucummax", gm_gpucummin},
    {"gpumovmin", "gpumovmax", gm_gpumovmin},
    {"gpurangemin", "gpurangemax", gm_gpurangemin},
    {"gpumintable", "gpumaxtable", gm_gpumintable},
    {"gpuknnsearch", NULL, gm_gpuknnsearch},
    {"gpuminplus", "gpumaxplus", gm_gpuminplus},
    {"gpugroupmin", "gpugroupmax", gm_gpugroupmin},
    {"gpuminfilt", "gpumaxfilt", gm_gpuminfilt},
    {"gpuminmax", NULL, gm_gpuminmax},
    {"cummin", "cummax", gm_gpucummin},
    {"bounds", NULL, gm_gpubounds},
    {"gpudata", NULL, gm_gpudata},
    {"gather", NULL, gm_gather},
    {"device_report", NULL, gm_device_report},
    {"counters", NULL, counters},
    {"interrupt_at", NULL, interrupt_at},
    {"max_host_cost", NULL, max_host_cost},
    {"simd_levels", NULL, simd_levels},
};

static gm_session session;
static bool locked;

/* Octave can unload even a locked MEX file, after `pkg unload`.  The code and
   the session stay mapped (-z nodelete), but the next call must repeat mexLock
   and mexAtExit. */
static void unload(void) {
  gm_empty_caches();
  gm_empty_pool();
  gm_gpu_backend.close();
  gm_stop_helpers();
  locked = false;
}

static void lock(void) {
  if (!locked) {
    mexLock();
    mexAtExit(unload);
    locked = true;
  }
}

static bool is_twin(const mxArray *name, size_t function) {
  return functions[function].twin && gm_is_word(name, functions[function].twin);
}

static size_t find_function(int nrhs, const mxArray *prhs[]) {
  const bool counted = nrhs >= 2 && mxIsDouble(prhs[1]) && !mxIsEmpty(prhs[1]);
  for (size_t k = 0; counted && k < GM_COUNT(functions); k++)
    if (gm_is_word(prhs[0], functions[k].name) || is_twin(prhs[0], k))
      return k;
  gm_raise(GM_INVALID_CALL,
           "a function's name and its nargout must come first");
}

/* Calls can nest, because an Octave function that we call may enter the gateway
   again.  So each call restores the name that error messages use. */
static void restore_caller(const char **outer) {
  gm_set_caller(*outer);
}

/* `call.out` has room for only max (nlhs, 1) outputs, so the function writes to
   a full-sized local array. */
static void run(size_t function, gm_call call, int nlhs) {
  // NOLINTNEXTLINE(clang-analyzer-deadcode.DeadStores): the cleanup reads it
  __attribute__((cleanup(restore_caller), unused)) const char *outer =
      gm_caller();
  // NOLINTNEXTLINE(clang-analyzer-deadcode.DeadStores): the cleanup reads it
  __attribute__((cleanup(gm_release_deferred_since), unused))
  const gm_deferred *const latest = gm_latest_deferred();
  gm_set_caller(call.largest ? functions[function].twin
                             : functions[function].name);
  lock();
  if (session.runtime.settings.threads == 0)
    gm_reset_session(&session);

  mxArray **plhs = call.out;
  mxArray *out[GM_MAX_OUTPUTS] = {NULL};
  call.out = out;
  functions[function].run(&session, call);
  plhs[0] = out[0];
  for (int k = 1; k < nlhs && k < GM_MAX_OUTPUTS; k++)
    plhs[k] = out[k] ? out[k] : mxCreateDoubleMatrix(0, 0, mxREAL);
}

static void shortcut(bool largest, int nlhs, mxArray *plhs[], int nrhs,
                     const mxArray *prhs[]) {
  run(0, (gm_call){nrhs, nlhs, prhs, plhs, largest}, nlhs);
}

void mexFunction(int nlhs, mxArray *plhs[], int nrhs, const mxArray *prhs[]) {
  if (nrhs == 1 && gm_is_word(prhs[0], "shortcut")) {
    /* Lock here, so that mexLock applies to this file and not to the shortcut
       MEX file that is asking. */
    lock();
    plhs[0] = mxCreateNumericMatrix(1, 1, mxUINT64_CLASS, mxREAL);
    mxGetUint64s(plhs[0])[0] = (uintptr_t)(gm_shortcut *){shortcut};
    return;
  }
  const size_t function = find_function(nrhs, prhs);
  const int outputs =
      (int)fmin(fmax(mxGetScalar(prhs[1]), 0), GM_MAX_OUTPUTS + 1);
  run(function,
      (gm_call){nrhs - 2, outputs, prhs + 2, plhs, is_twin(prhs[0], function)},
      nlhs);
}
