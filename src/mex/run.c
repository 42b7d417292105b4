#include "mex/run.h"

#include "core/job.h"
#include "mex/errors.h"

/* The MEX interface has no other way to deliver a pending interrupt. */
void gm_poll_for_interrupt(void) {
  mexEvalString("1;");
}

void gm_warn_once(gm_session *session) {
  if (!session->warned) {
    session->warned = true;
    gm_warn_of_fallback();
  }
}

void gm_run(gm_session *session, const gm_request *request, size_t device) {
  gm_settings settings = session->settings;
  if (device > 0) {
    settings.backend = GM_GPU;
    settings.device = device;
  }
  gm_job job;
  gm_require(gm_job_start(&job, request, settings));
  for (;;) {
    gm_require(gm_job_step(&job));
    if (gm_job_done(&job))
      break;
    gm_poll_for_interrupt();
  }
  session->last = job.backend;
  if (job.fell_back)
    gm_warn_once(session);
}
