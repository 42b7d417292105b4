#include "mex/run.h"

#include "core/job.h"
#include "mex/errors.h"

/* The MEX interface has no other way to deliver a pending interrupt. */
static void poll_for_interrupt(void) {
  mexEvalString("1;");
}

void gm_run(gm_session *session, const gm_request *request) {
  gm_job job;
  gm_require(gm_job_start(&job, request, session->settings));
  const size_t scratch_bytes = gm_job_scratch_bytes(&job);
  void *scratch = scratch_bytes > 0 ? mxMalloc(scratch_bytes) : NULL;
  for (;;) {
    gm_require(gm_job_step(&job, scratch));
    if (gm_job_done(&job))
      break;
    poll_for_interrupt();
  }
  session->last = job.backend;
  if (job.fell_back && !session->warned) {
    session->warned = true;
    gm_warn_of_fallback();
  }
}
