#include "mex/support/session.h"

#include <math.h>
#include <stdlib.h>

#include "base/system.h"
#include "base/threads.h"
#include "cpu/cpu.h"
#include "cuda/gpu.h"
#include "mex/support/errors.h"
#include "mex/support/values.h"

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
  if (gm_is_bound_by_openmp() && !getenv("OMP_NUM_THREADS"))
    return gm_processors();
  return (size_t)fmin(mxGetScalar(gm_apply_to("nproc", 0, NULL)),
                      GM_MAX_THREADS);
}

gm_session gm_new_session(void) {
  const char *variable = "GPUMINMAX_BACKEND";
  const char *backend = getenv(variable);
  const gm_settings settings = {
      .backend = backend && *backend
                     ? gm_parse_backend(mxCreateString(backend), variable)
                     : GM_AUTO,
      .threshold = GM_AUTO_THRESHOLD,
      .card = 1,
      .threads = default_threads(),
      .memory = GM_DEFAULT_MEMORY};
  return (gm_session){.runtime = {&gm_cpu_backend, &gm_gpu_backend,
                                  gm_poll_for_interrupt, settings}};
}

/* Only the interpreter delivers an interrupt.  mexEvalString would do, but in
   Octave 10 it leaks 240 bytes a call. */
void gm_poll_for_interrupt(void) {
  mexCallMATLAB(0, NULL, 0, NULL, "__gpuminmax_poll__");
}

void gm_hand_over(gm_call call, const char *function, int count,
                  const mxArray **arguments) {
  mexCallMATLAB(call.outputs > 1 ? 2 : 1, call.out, count,
                (mxArray **)arguments, function);
}

gm_session gm_without_card(const gm_session *session) {
  gm_session copy = *session;
  copy.runtime.settings.backend = GM_CPU;
  return copy;
}

void gm_warn_once(gm_session *session) {
  if (!session->warned) {
    session->warned = true;
    gm_warn_of_fallback();
  }
}

void gm_search(gm_session *session, const gm_task *task, unsigned card) {
  gm_runtime runtime = session->runtime;
  if (card != GM_HOST) {
    runtime.settings.backend = GM_GPU;
    runtime.settings.card = card;
  }
  gm_outcome outcome;
  gm_require(gm_dispatch(&runtime, task, &outcome));
  session->last = outcome.backend;
  if (outcome.fell_back)
    gm_warn_once(session);
}
