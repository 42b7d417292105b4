/* Keeps each launch to about 100 ms on any device.  A display's watchdog resets
   a device after 2 s, and Ctrl-C is heeded only between launches.

   Costs are calibrated on an H100.  A device's attributes say how much more
   slowly it computes, and launches that still take too long lower the limit on
   a tile's cost. */

#ifndef GM_RUNTIME_PACING_H
#define GM_RUNTIME_PACING_H

#include "ops/backend.h"

/* Whether the task or its expression computes in double precision. */
bool gm_is_in_double(const gm_task *task);

/* How many times as long as an H100 a device takes to compute, at least 1. */
double gm_slowness(gm_device_attributes device, bool in_double);

/* What has been learnt from the launches of one routine in one precision. */
typedef struct gm_pace gm_pace;

/* Returns null for a task that must be cut in the same way on every run. */
gm_pace *gm_pace_of(const gm_task *task);

/* The limit on a tile's cost.  `pace` may be null. */
size_t gm_paced_cost(const gm_pace *pace);

/* Corrects the limit, given that work of this cost took the device between
   `min_seconds` and `max_seconds`.  `pace` may be null. */
void gm_note_time(gm_pace *pace, size_t cost, double min_seconds,
                  double max_seconds);

void gm_forget_paces(void);

#endif
