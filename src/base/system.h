/* What the package asks of the operating system. */

#ifndef GM_BASE_SYSTEM_H
#define GM_BASE_SYSTEM_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

#include "base/status.h"

/* CUDA does not survive a fork: a child that calls it can hang. */
bool gm_is_forked_child(void);

/* Under OMP_PROC_BIND, the OpenMP runtime that Octave loads ties Octave's own
   thread to one processor, and so hides the rest from `nproc`. */
bool gm_is_bound_by_openmp(void);

/* How many the process may use, whatever OpenMP has done. */
size_t gm_processors(void);

/* It may use all those processors, and takes no signal that is meant for
   Octave. */
bool gm_start_thread(pthread_t *thread, void *(*body)(void *), void *argument);

/* On a clock that never goes back. */
double gm_seconds(void);

/* Whether the host can supply this much memory. */
bool gm_has_room(double bytes);

/* The same as a status. */
gm_status gm_check_room(double bytes);

/* For the caller to `free`. */
gm_status gm_allocate_on_host(size_t bytes, char **memory);

#endif
