/* Host threads, and the forked children that must do without them. */

#ifndef GM_CORE_THREADS_H
#define GM_CORE_THREADS_H

#include <stdbool.h>
#include <stddef.h>

/* Neither OpenMP nor CUDA survives a fork: a child that calls them can hang. */
bool gm_is_forked_child(void);

/* `worker` is below the number of threads and names the one that calls. */
typedef void gm_task(void *context, size_t number, size_t worker);

/* Runs tasks 0 to count - 1, each on the next free one of `threads` threads,
   or of as many as the process's affinity allows. */
void gm_run_tasks(size_t count, size_t threads, gm_task *task, void *context);

#endif
