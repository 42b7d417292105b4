/* Tests the thread pool, including on a system that refuses to create its
   threads or never runs them.  The program is linked with --wrap=pthread_create
   to simulate that. */

#include <errno.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/system.h"
#include "base/threads.h"
#include "harness.h"

enum { MAX_COUNT = 200, THREADS = 8 };

static enum { WILLING, REFUSING, STALLING } scheduler;
static sem_t go_on;
static void *(*stalled_start)(void *);

static void *start_late(void *argument) {
  sem_wait(&go_on);
  return stalled_start(argument);
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
__typeof__(pthread_create) __real_pthread_create, __wrap_pthread_create;

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*start)(void *), void *argument) {
  if (scheduler == REFUSING)
    return EAGAIN;
  if (scheduler == STALLING) {
    stalled_start = start;
    start = start_late;
  }
  return __real_pthread_create(thread, attributes, start, argument);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

typedef struct {
  atomic_int visits[MAX_COUNT], busy[THREADS];
  atomic_bool clashed, helped;
  unsigned pause_microseconds;
} tally;

static void visit(void *context, size_t number, size_t worker) {
  tally *seen = context;
  seen->clashed |= seen->busy[worker]++ > 0;
  seen->helped |= worker > 0;
  if (seen->pause_microseconds > 0)
    usleep(seen->pause_microseconds);
  seen->visits[number]++;
  seen->busy[worker]--;
}

static bool visits_each_once(tally *seen, size_t count, size_t threads) {
  gm_parallel_for(count, threads, GM_DEFAULT_SPIN_TIME, visit, seen);
  for (size_t k = 0; k < MAX_COUNT; k++)
    EXPECT(seen->visits[k] == (k < count));
  EXPECT(!seen->clashed);
  return true;
}

static bool every_number_comes_once(void) {
  return visits_each_once(&(tally){0}, random_below(MAX_COUNT),
                          1 + random_below(THREADS));
}

static bool helpers_take_part(void) {
  tally seen = {.pause_microseconds = 1000};
  EXPECT(visits_each_once(&seen, MAX_COUNT, THREADS));
  EXPECT(seen.helped == (gm_processors() > 1));
  return true;
}

static bool finishes_alone(void) {
  tally seen = {.pause_microseconds = 100};
  return visits_each_once(&seen, MAX_COUNT, THREADS) && !seen.helped;
}

static bool no_thread_need_start(void) {
  gm_stop_helpers();
  scheduler = REFUSING;
  const bool finished = finishes_alone();
  scheduler = WILLING;
  return finished && helpers_take_part();
}

static bool a_stalled_helper_is_not_waited_for(void) {
  gm_stop_helpers();
  sem_init(&go_on, 0, 0);
  scheduler = STALLING;
  const bool finished = finishes_alone();
  scheduler = WILLING;
  for (size_t k = 0; k < THREADS; k++)
    sem_post(&go_on);
  return finished && helpers_take_part();
}

static bool a_forked_child_starts_its_own(void) {
  EXPECT(helpers_take_part());
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    const bool works = helpers_take_part();
    gm_stop_helpers();
    _exit(!works);
  }
  int status = -1;
  EXPECT(waitpid(child, &status, 0) == child && status == 0);
  return true;
}

void test_threads(void) {
  HOLDS(every_number_comes_once, 20000);
  HOLDS(no_thread_need_start, 1);
  HOLDS(a_stalled_helper_is_not_waited_for, 1);
  HOLDS(a_forked_child_starts_its_own, 1);
}
