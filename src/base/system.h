/* What the package asks of the operating system: processors, threads, time and
   host memory.  These functions allow for running inside Octave, which has its
   own signal handlers and OpenMP runtime, and may fork. */

#ifndef GM_BASE_SYSTEM_H
#define GM_BASE_SYSTEM_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

#include "base/status.h"

/* CUDA does not survive a fork: a child that calls it can hang. */
bool gm_is_forked_child(void);

/* Under OMP_PROC_BIND, the OpenMP runtime that Octave loads binds Octave's own
   thread to one processor, which hides the other processors from `nproc`. */
bool gm_is_bound_by_openmp(void);

/* Returns how many processors the process may use, ignoring any binding by
   OpenMP. */
size_t gm_processors(void);

/* Returns a container's CPU quota in whole processors, or Inf.  More threads
   than that would be throttled. */
double gm_processor_quota(void);

/* Starts a thread that may run on all of the process's processors, and that
   blocks the signals meant for Octave. */
bool gm_start_thread(pthread_t *thread, void *(*body)(void *), void *argument);

/* Reads a monotonic clock. */
double gm_seconds(void);

/* Whether the host can supply this much memory. */
bool gm_has_room(double bytes);

/* As gm_has_room, but returns a status. */
gm_status gm_check_room(double bytes);

/* The caller releases the memory with `free`. */
gm_status gm_allocate_on_host(size_t bytes, char **memory);

#endif
