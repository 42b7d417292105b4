/* A pool of helper threads that is a good guest in someone's Octave: helpers
   sleep when idle, take no signals, and are never needed.  The calling thread
   works too, and finishes alone if no helper can start or none gets a core. */

#ifndef GM_BASE_THREADS_H
#define GM_BASE_THREADS_H

#include <stddef.h>

enum { GM_MAX_THREADS = 1024 };

/* `worker` is below the number of threads, and no two threads share one. */
typedef void gm_loop_body(void *context, size_t number, size_t worker);

/* A sleeping thread takes from 70 us to a millisecond to get going again.  So
   the caller watches for so many microseconds for its helpers to finish, and a
   helper for another loop, giving way to any thread that wants its core. */
typedef enum {
  GM_USUAL_SPIN_TIME = 500,
  GM_LINK_SPIN_TIME = 4000 /* until the link has drained and a kernel has run */
} gm_spin_time;

/* Calls `body` for the numbers 0 to count - 1, on at most `threads` threads and
   no more than there are processors.  One thread at a time may call this, and
   `body` may not. */
void gm_parallel_for(size_t count, size_t threads, gm_spin_time spin_time,
                     gm_loop_body *body, void *context);

/* Ends the helpers.  The next loop starts new ones. */
void gm_stop_helpers(void);

#endif
