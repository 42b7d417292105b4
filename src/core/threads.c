#include "core/threads.h"

#include <omp.h>
#include <pthread.h>
#include <stdatomic.h>

#include "core/shape.h"

static bool forked;

static void note_fork(void) {
  forked = true;
}

__attribute__((constructor)) static void watch_for_forks(void) {
  pthread_atfork(NULL, NULL, note_fork);
}

bool gm_is_forked_child(void) {
  return forked;
}

void gm_run_tasks(size_t count, size_t threads, gm_task *task, void *context) {
  if (count < 2 || threads < 2 || forked) {
    for (size_t number = 0; number < count; number++)
      task(context, number, 0);
    return;
  }
  atomic_size_t next_worker = 0;
#pragma omp parallel num_threads(gm_least(threads, omp_get_num_procs()))
  {
    const size_t worker = next_worker++;
#pragma omp for schedule(dynamic) nowait
    for (size_t number = 0; number < count; number++)
      task(context, number, worker);
  }
}
