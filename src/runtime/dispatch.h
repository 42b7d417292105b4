/* Choosing whether a task runs on the CPU or on a device, and recovering if the
   device fails.  Searches that need exact keys (ops/exact_keys.h) are also
   converted here, before they reach the executor. */

#ifndef GM_RUNTIME_DISPATCH_H
#define GM_RUNTIME_DISPATCH_H

#include "runtime/executor.h"

typedef struct {
  gm_backend_name backend; /* the backend that gave the results */
  bool fell_back;          /* a device failed first, and gm_failure says how */
} gm_outcome;

/* In place of a device's number or GM_HOST: let the settings choose. */
enum { GM_ANY_DEVICE = 1 << 16 };

/* Runs a task on the device that holds any of its views, or on `device` if they
   are all on the host.  If the device is full, other arrays are moved off it,
   and then the tiles are made smaller.  After any other failure the CPU takes
   over, unless the "backend" setting is "gpu". */
gm_status gm_dispatch(const gm_runtime *runtime, const gm_task *task,
                      unsigned device, gm_outcome *outcome);

/* Whether the settings send a task with this much work, and with all its views
   on the host, to a device that is fast enough. */
bool gm_wants_device(double work, gm_settings settings);

#endif
