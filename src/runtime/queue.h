/* Keeps count of the work that a device has been given since the host last
   waited for it.  Octave cannot heed Ctrl-C during a wait, so the queue is kept
   short.  Each wait also tells runtime/pacing.h how long the work took. */

#ifndef GM_RUNTIME_QUEUE_H
#define GM_RUNTIME_QUEUE_H

#include "runtime/pacing.h"

/* Waits for all queued work, and reports any fault in it. */
gm_status gm_wait_for_queue(const gm_backend *gpu);

/* The same, once the device that has the work has been entered. */
gm_status gm_wait_for_entered(const gm_backend *gpu);

/* Waits if the plan may queue no more.  A plan on the host never waits. */
gm_status gm_wait_if_busy(const gm_backend *gpu, const gm_plan *plan);

/* Call this before giving the plan's device work of this cost. */
gm_status gm_join_queue(const gm_backend *gpu, const gm_plan *plan,
                        gm_pace *pace, size_t cost);

#endif
