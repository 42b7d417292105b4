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
  bool on_host;       /* also under GM_GPU, if the card met many near ties */
  bool fell_back;     /* the card failed, and gm_failure says how */
  gm_tiling tiling;
  size_t tiles_done;
} gm_job;

/* Chooses the backend and the tiles.  A resident operand needs `settings` to
   name the GPU and its device. */
gm_status gm_job_start(gm_job *job, const gm_request *request,
                       gm_settings settings);

gm_status gm_job_step(gm_job *job);

static inline bool gm_job_done(const gm_job *job) {
  return job->tiles_done == gm_tile_count(&job->tiling);
}

#endif
