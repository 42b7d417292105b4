#include "base/threads.h"

#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <stdatomic.h>

#include "base/shape.h"
#include "base/system.h"

/* Waking a thread is a system call, so each thread that joins a loop wakes only
   this many others. */
enum { WAKES_PER_THREAD = 4 };

/* The caller offers a number of worker slots, and a helper may touch the loop
   only after it has taken one.  When the work runs out, the caller withdraws
   the slots that are still empty, so it never waits for a helper that has not
   begun.  Threads are woken by semaphores, since posting to one never
   blocks. */
static struct {
  gm_loop_body *body;
  void *context;
  size_t count;
  atomic_size_t next_number, empty_worker_slots;
  atomic_long unwoken;
  sem_t wake_up, finished;

  _Atomic double spin_time;
  atomic_bool stopping;
  size_t helpers, processors;
  pthread_t helper[GM_MAX_THREADS];
} pool;

/* A forked child inherits the pool, but none of its threads. */
static void forget_helpers(void) {
  pool.helpers = 0;
  pool.empty_worker_slots = 0;
  pool.stopping = false;
  sem_init(&pool.wake_up, 0, 0);
  sem_init(&pool.finished, 0, 0);
}

__attribute__((constructor)) static void set_up(void) {
  forget_helpers();
  pthread_atfork(NULL, NULL, forget_helpers);
}

static void work(size_t worker) {
  for (size_t k = 0; k < WAKES_PER_THREAD && pool.empty_worker_slots > 0 &&
                     pool.unwoken-- > 0;
       k++)
    sem_post(&pool.wake_up);
  for (size_t number; (number = pool.next_number++) < pool.count;)
    pool.body(pool.context, number, worker);
}

/* Returns the slot's number, counted from 1, or 0 if no slot is left. */
static size_t take_worker_slot(void) {
  size_t worker_slot = pool.empty_worker_slots;
  while (worker_slot > 0 &&
         !atomic_compare_exchange_weak(&pool.empty_worker_slots, &worker_slot,
                                       worker_slot - 1))
    ;
  return worker_slot;
}

static size_t wait_for_worker_slot(void) {
  const double deadline = gm_seconds() + pool.spin_time;
  while (pool.empty_worker_slots == 0 && gm_seconds() < deadline)
    sched_yield();
  return pool.empty_worker_slots > 0 || sem_wait(&pool.wake_up) == 0
             ? take_worker_slot()
             : 0;
}

static void *help(void *unused) {
  while (!pool.stopping) {
    const size_t worker_slot = wait_for_worker_slot();
    if (worker_slot > 0) {
      work(worker_slot);
      sem_post(&pool.finished);
    }
  }
  return unused;
}

/* Stops at the first thread that the system refuses to create. */
static void start_helpers(size_t wanted) {
  while (pool.helpers < wanted &&
         gm_start_thread(&pool.helper[pool.helpers], help, NULL))
    pool.helpers++;
}

static size_t helpers_for(size_t threads) {
  if (threads < 2)
    return 0;
  if (pool.helpers == 0)
    pool.processors = gm_processors();
  const size_t wanted = gm_min(threads, pool.processors) - 1;
  if (pool.helpers < wanted)
    start_helpers(wanted);
  return gm_min(wanted, pool.helpers);
}

static void wait_for(size_t helpers) {
  const double deadline = gm_seconds() + pool.spin_time;
  while (helpers > 0)
    if ((gm_seconds() < deadline ? sem_trywait : sem_wait)(&pool.finished) == 0)
      helpers--;
    else
      sched_yield();
}

void gm_parallel_for(size_t count, size_t threads, gm_spin_time spin_time,
                     gm_loop_body *body, void *context) {
  pool.spin_time = 1e-6 * spin_time;
  const size_t worker_slots = helpers_for(gm_min(threads, count));
  if (worker_slots == 0) {
    for (size_t number = 0; number < count; number++)
      body(context, number, 0);
    return;
  }
  pool.body = body;
  pool.context = context;
  pool.count = count;
  pool.next_number = 0;
  pool.unwoken = (long)worker_slots;
  pool.empty_worker_slots = worker_slots;
  work(0);
  wait_for(worker_slots - atomic_exchange(&pool.empty_worker_slots, 0));
  while (sem_trywait(&pool.wake_up) == 0)
    ; /* cancel the wake-ups that no helper has taken yet */
}

void gm_stop_helpers(void) {
  pool.stopping = true;
  for (size_t k = 0; k < pool.helpers; k++)
    sem_post(&pool.wake_up);
  for (size_t k = 0; k < pool.helpers; k++)
    pthread_join(pool.helper[k], NULL);
  forget_helpers();
}
