#include "mex/support/call.h"

#include <math.h>
#include <stdlib.h>

#include "base/system.h"
#include "base/threads.h"
#include "cpu/cpu.h"
#include "cuda/gpu.h"
#include "mex/support/values.h"
#include "octave/bridge.h"
#include "octave/errors.h"

struct gm_deferred {
  void (*release)(void *object);
  void *object;
  const gm_deferred *earlier;
};

static const gm_deferred *deferred;

void gm_defer(void (*release)(void *object), void *object) {
  gm_deferred *entry = mxMalloc(sizeof *entry);
  *entry = (gm_deferred){release, object, deferred};
  deferred = entry;
}

const gm_deferred *gm_latest_deferred(void) {
  return deferred;
}

void gm_release_deferred_since(const gm_deferred *const *latest) {
  for (; deferred != *latest; deferred = deferred->earlier)
    deferred->release(deferred->object);
}

const char *const gm_backend_words[] = {[GM_AUTO] = "auto",
                                        [GM_FASTEST] = "fastest",
                                        [GM_GPU] = "gpu",
                                        [GM_CPU] = "cpu",
                                        [GM_OCTAVE] = "octave"};

gm_backend_name gm_parse_backend(const mxArray *given, const char *source) {
  const gm_backend_name backend =
      gm_find_word(given, gm_backend_words, GM_OCTAVE);
  if (backend != GM_OCTAVE)
    return backend;
  gm_raise(GM_INVALID_OPTION,
           "%s must be \"auto\", \"fastest\", \"gpu\" or \"cpu\", not %s",
           source, gm_describe(given));
}

/* Octave's `nproc` heeds OMP_NUM_THREADS, which is how clusters grant cores. */
static size_t default_threads(void) {
  const bool is_granted = getenv("OMP_NUM_THREADS");
  const double processors = gm_is_bound_by_openmp() && !is_granted
                                ? (double)gm_processors()
                                : mxGetScalar(gm_apply_to("nproc", 0, NULL));
  return (size_t)fmin(fmin(processors, GM_MAX_THREADS),
                      is_granted ? INFINITY : gm_processor_quota());
}

void gm_reset_session(gm_session *session) {
  const char *variable = "GPUMINMAX_BACKEND";
  const char *backend = getenv(variable);
  const gm_settings settings = {
      .backend = backend && *backend
                     ? gm_parse_backend(mxCreateString(backend), variable)
                     : GM_AUTO,
      .threshold = GM_AUTO_THRESHOLD,
      .device = 1,
      .threads = default_threads(),
      .memory = GM_DEFAULT_MEMORY,
      .max_host_cost = GM_MAX_TILE_COST};
  *session = (gm_session){
      .runtime = {&gm_cpu_backend, &gm_gpu_backend, .settings = settings}};
  gm_attach_session(session);
}

void gm_delegate(gm_call call, const char *function, int count,
                 const mxArray **arguments) {
  mexCallMATLAB(call.outputs > 1 ? 2 : 1, call.out, count,
                (mxArray **)arguments, function);
}

gm_session gm_without_device(const gm_session *session) {
  gm_session copy = *session;
  copy.runtime.settings.backend = GM_CPU;
  return copy;
}
