#include "runtime/session.h"

static void warn_once(gm_session *session) {
  if (!session->warned) {
    session->warned = true;
    session->warn();
  }
}

gm_status gm_run(gm_session *session, const gm_task *task, unsigned device) {
  gm_outcome outcome;
  GM_TRY(gm_dispatch(&session->runtime, task, device, &outcome));
  session->last = outcome.backend;
  if (outcome.fell_back)
    warn_once(session);
  return GM_OK;
}

gm_status gm_fall_back(gm_session *session, gm_status status,
                       unsigned *device) {
  if (status == GM_OK || *device == GM_HOST ||
      session->runtime.settings.backend == GM_GPU)
    return status;
  *device = GM_HOST;
  if (session->runtime.gpu->has_devices())
    warn_once(session);
  return GM_OK;
}

gm_status gm_default_device(gm_session *session, unsigned *device) {
  const gm_runtime *runtime = &session->runtime;
  *device =
      runtime->settings.backend == GM_CPU ? GM_HOST : runtime->settings.device;
  if (*device == GM_HOST)
    return GM_OK;
  return gm_fall_back(
      session, gm_try_device(runtime->gpu, *device, &(gm_device_state){0}),
      device);
}
