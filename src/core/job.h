/* A request on its way through a backend, one tile at a step.  Between steps no
   thread or copy is in flight and the job owns nothing, so the caller may poll
   for Ctrl-C there and drop it. */

#ifndef GM_CORE_JOB_H
#define GM_CORE_JOB_H

#include "core/request.h"
#include "core/settings.h"
#include "core/status.h"
#include "core/tiling.h"

typedef struct {
  const gm_request *request;
  gm_settings settings;
  gm_backend backend; /* GM_GPU or GM_CPU */
  bool fell_back;     /* the card failed, and gm_failure says how */
  gm_tiling tiling;
  size_t tiles_done, tiles;
} gm_job;

/* Chooses the backend and the tiles.  The request needs no result yet. */
gm_status gm_job_start(gm_job *job, const gm_request *request,
                       gm_settings settings);

/* How much `scratch` each step needs; it may be none. */
size_t gm_job_scratch_bytes(const gm_job *job);

gm_status gm_job_step(gm_job *job, void *scratch);

static inline bool gm_job_done(const gm_job *job) {
  return job->tiles_done == job->tiles;
}

#endif
