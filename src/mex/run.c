#include "mex/run.h"

#include "core/job.h"
#include "mex/errors.h"
#include "mex/results.h"

/* Only the interpreter delivers an interrupt.  mexEvalString would do, but in
   Octave 10 it leaks 240 bytes a call. */
void gm_poll_for_interrupt(void) {
  mexCallMATLAB(0, NULL, 0, NULL, "__gpuminmax_poll__");
}

void gm_warn_once(gm_session *session) {
  if (!session->warned) {
    session->warned = true;
    gm_warn_of_fallback();
  }
}

gm_settings gm_settings_on(const gm_session *session, size_t device) {
  gm_settings settings = session->settings;
  if (device > 0) {
    settings.backend = GM_GPU;
    settings.device = device;
  }
  return settings;
}

static void note(gm_session *session, gm_outcome outcome) {
  session->last = outcome.backend;
  if (outcome.fell_back)
    gm_warn_once(session);
}

void *gm_allocate(size_t bytes) {
  gm_require_room((gm_size){1, &bytes}, 1);
  return mxMalloc(bytes);
}

void gm_run_spans(gm_session *session, const gm_spans *request,
                  gm_settings settings) {
  gm_outcome outcome;
  gm_require(gm_find_spans(request, settings,
                           (gm_services){gm_poll_for_interrupt, gm_allocate},
                           &outcome));
  note(session, outcome);
}

void gm_run(gm_session *session, const gm_request *request, size_t device) {
  gm_job job;
  gm_require(gm_job_start(&job, request, gm_settings_on(session, device)));
  for (;;) {
    gm_require(gm_job_step(&job));
    if (gm_job_done(&job))
      break;
    gm_poll_for_interrupt();
  }
  note(session, (gm_outcome){job.backend, job.fell_back});
}
