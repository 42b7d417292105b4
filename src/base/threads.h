/* A pool of helper threads for parallel loops.  So as not to disturb Octave,
   helpers sleep when idle and take no signals.  No loop depends on them: the
   calling thread works too, and finishes alone if no helper can start or none
   gets a core. */

#ifndef GM_BASE_THREADS_H
#define GM_BASE_THREADS_H

#include <stddef.h>

enum { GM_MAX_THREADS = 1024 };

/* `worker` is below the number of threads, and no two threads share one. */
typedef void gm_loop_body(void *context, size_t number, size_t worker);

/* How many microseconds a thread spins before it sleeps, since waking it again
   takes from 70 us to a millisecond.  The caller spins while its helpers
   finish, and a helper spins while it waits for the next loop.  Both yield to
   any thread that wants the core. */
typedef enum {
  GM_DEFAULT_SPIN_TIME = 500,
  /* Long enough for queued PCIe copies to finish and a kernel to run. */
  GM_LINK_SPIN_TIME = 4000
} gm_spin_time;

/* Calls `body` for the numbers 0 to count - 1, on at most `threads` threads and
   no more than there are processors.  Only one thread at a time may call this
   function, and calls may not nest. */
void gm_parallel_for(size_t count, size_t threads, gm_spin_time spin_time,
                     gm_loop_body *body, void *context);

/* Ends the helpers.  The next loop starts new ones. */
void gm_stop_helpers(void);

#endif
