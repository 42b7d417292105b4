/* What lasts from one call to the next: the settings, and what the user has
   been told. */

#ifndef GM_RUNTIME_SESSION_H
#define GM_RUNTIME_SESSION_H

#include "runtime/dispatch.h"

typedef struct {
  gm_runtime runtime;
  /* Of falling back to the CPU, for the reason that gm_failure gives.  It may
     leave by an exception. */
  void (*warn)(void);
  bool warned;
  gm_backend_name last; /* GM_AUTO before any call */
} gm_session;

/* As gm_dispatch.  It notes where the task ran, and warns of a fallback. */
gm_status gm_run(gm_session *session, const gm_task *task, unsigned device);

/* Decides what follows when work for a device has ended with `status`.  Under
   the backend "gpu" a failure stands.  Otherwise `*device` becomes GM_HOST,
   with a warning the first time. */
gm_status gm_fall_back(gm_session *session, gm_status status, unsigned *device);

/* Where a gpudata belongs that is not on a device yet.  It may be GM_HOST. */
gm_status gm_default_device(gm_session *session, unsigned *device);

#endif
