/* A pool of helper threads that is a good guest in someone's Octave: helpers
   sleep when idle, take no signals, and are never needed.  The calling thread
   works too, and finishes alone if no helper can start or none gets a core. */

#ifndef GM_BASE_THREADS_H
#define GM_BASE_THREADS_H

#include <stddef.h>

enum { GM_MAX_THREADS = 1024 };

/* `worker` is below the number of threads, and no two threads share one. */
typedef void gm_loop_body(void *context, size_t number, size_t worker);

/* Calls `body` for the numbers 0 to count - 1, on at most `threads` threads and
   no more than there are processors.  One thread at a time may call this, and
   `body` may not. */
void gm_parallel_for(size_t count, size_t threads, gm_loop_body *body,
                     void *context);

/* Its threads then stay awake for some milliseconds, as they must to be ready
   for another once the link has drained and a kernel has run. */
void gm_make_next_loop_patient(void);

/* Ends the helpers.  The next loop starts new ones. */
void gm_stop_helpers(void);

#endif
