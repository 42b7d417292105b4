/* Choosing where a task runs, and falling back to the CPU if a device fails. */

#ifndef GM_RUNTIME_DISPATCH_H
#define GM_RUNTIME_DISPATCH_H

#include "runtime/executor.h"

typedef struct {
  gm_backend_name backend; /* that gave the results */
  bool fell_back;          /* a device failed first, and gm_failure says how */
} gm_outcome;

/* In place of a device's number or GM_HOST: let the settings choose. */
enum { GM_ANY_DEVICE = 1 << 16 };

/* Runs a task on the one device that holds any of its views, or else on
   `device`.  If a device is full, other arrays move off it, and then the
   tiles shrink.  After any other failure the CPU takes over, unless the backend
   is "gpu". */
gm_status gm_dispatch(const gm_runtime *runtime, const gm_task *task,
                      unsigned device, gm_outcome *outcome);

/* Whether a task with this much work, all on the host, is sure to try the
   device. */
bool gm_wants_device(double work, gm_settings settings);

#endif
