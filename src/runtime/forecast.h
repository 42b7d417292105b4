/* Predicts the time of a task whose data is on the host.  The "backend" setting
   "auto" compares the device with Octave's own function, and "fastest" compares
   it with the CPU engine.

   For "fastest", each backend gets an optimistic estimate, which is scaled by
   the times measured for similar tasks.  A backend that might win is therefore
   tried, and from then on its real speed is known. */

#ifndef GM_RUNTIME_FORECAST_H
#define GM_RUNTIME_FORECAST_H

#include "runtime/executor.h"

/* Whether the device, with its copies, should beat Octave's own function.  This
   starts CUDA.  If that fails the answer is true, so that running the task
   reports the cause. */
bool gm_beats_builtin(const gm_runtime *runtime, const gm_task *task);

typedef struct gm_history gm_history;

typedef struct {
  bool favours_device;
  double guess[2]; /* seconds on the CPU, and on the device */
  gm_history *history;
} gm_forecast;

/* The caller must go on to run the task, because the time that the device would
   save is added to a total that decides when CUDA is worth starting. */
gm_forecast gm_forecast_for(const gm_runtime *runtime, const gm_task *task);

/* Records the time of a run.  Call it only after a success, since a failure
   says nothing about the next run. */
void gm_record(const gm_forecast *forecast, bool on_device, double seconds);

void gm_forget_history(void);

#endif
