#include "base/system.h"

#include <math.h>
#include <sched.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/sysinfo.h>
#include <time.h>

#include "base/cgroup.h"

/* These symbols are weak, so they are null unless something else in the process
   uses OpenMP. */
__attribute__((weak)) int omp_get_num_places(void);
__attribute__((weak)) int omp_get_place_num_procs(int place);
__attribute__((weak)) void omp_get_place_proc_ids(int place, int *ids);

/* The CPU's vector loops keep about 400 KiB on a thread's stack. */
enum { STACK_BYTES = 2 << 20 };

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

static int openmp_places(void) {
  return omp_get_num_places ? omp_get_num_places() : 0;
}

bool gm_is_bound_by_openmp(void) {
  return openmp_places() > 0;
}

/* OpenMP's places list the processors that this thread could use before OpenMP
   bound it. */
static cpu_set_t allowed_processors(void) {
  cpu_set_t allowed;
  CPU_ZERO(&allowed);
  sched_getaffinity(0, sizeof allowed, &allowed);
  for (int place = 0; place < openmp_places(); place++) {
    const int count = omp_get_place_num_procs(place);
    int ids[count + 1];
    omp_get_place_proc_ids(place, ids);
    for (int k = 0; k < count; k++)
      CPU_SET(ids[k], &allowed);
  }
  return allowed;
}

/* The set is empty on a machine with more processors than a cpu_set_t holds. */
size_t gm_processors(void) {
  const cpu_set_t allowed = allowed_processors();
  return CPU_COUNT(&allowed) > 0 ? (size_t)CPU_COUNT(&allowed) : CPU_SETSIZE;
}

/* Read once, since a job's limits seldom change. */
static gm_cgroup_limits limits;

static void read_limits(void) {
  limits = gm_read_cgroup_limits("");
}

static gm_cgroup_limits cgroup_limits(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, read_limits);
  return limits;
}

double gm_processor_quota(void) {
  return fmax(ceil(cgroup_limits().processors), 1);
}

/* A new thread inherits the signal mask.  Fault signals stay unblocked, so that
   Octave can save the user's variables after a crash. */
bool gm_start_thread(pthread_t *thread, void *(*body)(void *), void *argument) {
  sigset_t blocked;
  sigset_t before;
  sigfillset(&blocked);
  const int faults[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE};
  for (size_t k = 0; k < sizeof faults / sizeof *faults; k++)
    sigdelset(&blocked, faults[k]);
  pthread_sigmask(SIG_SETMASK, &blocked, &before);

  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, STACK_BYTES);
  const cpu_set_t allowed = allowed_processors();
  if (CPU_COUNT(&allowed) > 0)
    pthread_attr_setaffinity_np(&attributes, sizeof allowed, &allowed);
  const bool started = pthread_create(thread, &attributes, body, argument) == 0;
  pthread_attr_destroy(&attributes);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  if (started)
    pthread_setname_np(*thread, "gpuminmax");
  return started;
}

double gm_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* Linux may promise more than it has, or than a container allows, and kill the
   process for using it. */
static bool exceeds_the_machine(double bytes) {
  struct sysinfo machine;
  if (bytes <= 0x1p28 || sysinfo(&machine) != 0)
    return false;
  const gm_cgroup_limits group = cgroup_limits();
  return bytes >
         fmin((double)machine.totalram * machine.mem_unit, group.memory_bytes) +
             fmin((double)machine.totalswap * machine.mem_unit,
                  group.swap_bytes);
}

bool gm_has_room(double bytes) {
  void *volatile trial =
      exceeds_the_machine(bytes) ? NULL : malloc((size_t)bytes + 1);
  const bool found = trial;
  free(trial);
  return found;
}

static gm_status no_room(double bytes) {
  return gm_fail(GM_OUT_OF_MEMORY, "the host has no room for %.0f bytes",
                 bytes);
}

gm_status gm_check_room(double bytes) {
  return gm_has_room(bytes) ? GM_OK : no_room(bytes);
}

gm_status gm_allocate_on_host(size_t bytes, char **memory) {
  *memory = exceeds_the_machine((double)bytes) ? NULL : malloc(bytes);
  return *memory ? GM_OK : no_room((double)bytes);
}
