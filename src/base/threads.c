#include "base/threads.h"

#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <stdatomic.h>

#include "base/shape.h"
#include "base/system.h"

/* Waking is a system call, so helpers share it. */
enum { WAKES_PER_THREAD = 4 };

/* The caller offers seats, and a helper may touch the loop only once it has
   taken one.  So the caller can withdraw the empty seats, and waits for no
   helper that has not begun.  Semaphores do the waking, since posting to one
   never blocks. */
static struct {
  gm_loop_body *body;
  void *context;
  size_t count;
  atomic_size_t next_number, empty_seats;
  atomic_long unwoken;
  sem_t wake_up, finished;

  _Atomic double patience;
  atomic_bool stopping;
  size_t helpers, processors;
  pthread_t helper[GM_MAX_THREADS];
} pool;

/* A forked child inherits the pool, but none of its threads. */
static void forget_helpers(void) {
  pool.helpers = 0;
  pool.empty_seats = 0;
  pool.stopping = false;
  sem_init(&pool.wake_up, 0, 0);
  sem_init(&pool.finished, 0, 0);
}

__attribute__((constructor)) static void set_up(void) {
  forget_helpers();
  pthread_atfork(NULL, NULL, forget_helpers);
}

static void work(size_t worker) {
  for (size_t k = 0;
       k < WAKES_PER_THREAD && pool.empty_seats > 0 && pool.unwoken-- > 0; k++)
    sem_post(&pool.wake_up);
  for (size_t number; (number = pool.next_number++) < pool.count;)
    pool.body(pool.context, number, worker);
}

/* The seat's number from 1, or 0 if none is left. */
static size_t take_seat(void) {
  size_t seat = pool.empty_seats;
  while (seat > 0 &&
         !atomic_compare_exchange_weak(&pool.empty_seats, &seat, seat - 1))
    ;
  return seat;
}

static size_t wait_for_seat(void) {
  const double deadline = gm_seconds() + pool.patience;
  while (pool.empty_seats == 0 && gm_seconds() < deadline)
    sched_yield();
  return pool.empty_seats > 0 || sem_wait(&pool.wake_up) == 0 ? take_seat() : 0;
}

static void *help(void *unused) {
  while (!pool.stopping) {
    const size_t seat = wait_for_seat();
    if (seat > 0) {
      work(seat);
      sem_post(&pool.finished);
    }
  }
  return unused;
}

/* Stops at the first that the system refuses. */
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
  const double deadline = gm_seconds() + pool.patience;
  while (helpers > 0)
    if ((gm_seconds() < deadline ? sem_trywait : sem_wait)(&pool.finished) == 0)
      helpers--;
    else
      sched_yield();
}

void gm_parallel_for(size_t count, size_t threads, gm_patience patience,
                     gm_loop_body *body, void *context) {
  pool.patience = 1e-6 * patience;
  const size_t seats = helpers_for(gm_min(threads, count));
  if (seats == 0) {
    for (size_t number = 0; number < count; number++)
      body(context, number, 0);
    return;
  }
  pool.body = body;
  pool.context = context;
  pool.count = count;
  pool.next_number = 0;
  pool.unwoken = (long)seats;
  pool.empty_seats = seats;
  work(0);
  wait_for(seats - atomic_exchange(&pool.empty_seats, 0));
  while (sem_trywait(&pool.wake_up) == 0)
    ; /* helpers that are not up yet may sleep on */
}

void gm_stop_helpers(void) {
  pool.stopping = true;
  for (size_t k = 0; k < pool.helpers; k++)
    sem_post(&pool.wake_up);
  for (size_t k = 0; k < pool.helpers; k++)
    pthread_join(pool.helper[k], NULL);
  forget_helpers();
}
