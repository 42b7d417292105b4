/* The state that lasts from one call to the next: the settings, the backend
   that ran last, and whether the user has been warned.  A session wraps the
   dispatcher so that falling back to the CPU gives only one warning. */

#ifndef GM_RUNTIME_SESSION_H
#define GM_RUNTIME_SESSION_H

#include "runtime/dispatch.h"

typedef struct {
  gm_runtime runtime;
  /* Warns of a fallback to the CPU, with the reason that gm_failure gives.  It
     may throw an exception. */
  void (*warn)(void);
  bool warned;
  gm_backend_name last; /* GM_AUTO before any call */
} gm_session;

/* As gm_dispatch, but also notes where the task ran and warns of a fallback. */
gm_status gm_run(gm_session *session, const gm_task *task, unsigned device);

/* Handles the `status` of work that was meant for a device.  If the "backend"
   setting is "gpu", a failure is returned.  Otherwise a failure sets `*device`
   to GM_HOST, with a warning the first time. */
gm_status gm_fall_back(gm_session *session, gm_status status, unsigned *device);

/* Gives the device for a gpudata that is not on one yet, or GM_HOST. */
gm_status gm_default_device(gm_session *session, unsigned *device);

#endif
