/* For the backend "fastest": which of the CPU and the device will finish a task
   on the host first.

   Each gets a guess that errs on the quick side, scaled by how long it took for
   tasks like this one.  So a backend that might win is tried, and is then
   known. */

#ifndef GM_RUNTIME_FORECAST_H
#define GM_RUNTIME_FORECAST_H

#include "runtime/executor.h"

typedef struct gm_history gm_history;

typedef struct {
  bool favours_device;
  double guess[2]; /* seconds on the CPU, and on the device */
  gm_history *history;
} gm_forecast;

/* The task must then be run, since the time that it would save on the device
   counts towards starting CUDA. */
gm_forecast gm_forecast_for(const gm_runtime *runtime, const gm_task *task);

/* Of a run that succeeded.  A failure says nothing of the next run. */
void gm_record(const gm_forecast *forecast, bool on_device, double seconds);

void gm_forget_history(void);

#endif
