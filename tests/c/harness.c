#include "harness.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "base/system.h"

static size_t tests, passes, skips;
static char **skipped_names;

bool failed(const char *file, int line, const char *condition) {
  printf("%s:%d: expected %s\n", file, line, condition);
  return false;
}

void holds(const char *name, bool (*test)(void), size_t trials) {
  for (char **skipped = skipped_names; *skipped; skipped++)
    if (strcmp(*skipped, name) == 0) {
      skips++;
      return;
    }
  size_t trial = 0;
  while (trial < trials && test())
    trial++;
  if (trial < trials)
    printf("%s fails in trial %zu\n", name, trial + 1);
  tests++;
  passes += trial == trials;
}

size_t random_below(size_t limit) {
  static uint64_t state = 1;
  state = state * 6364136223846793005U + 1442695040888963407U;
  return (size_t)(state >> 33) % limit;
}

/* The arguments name tests to skip.  The report has the format of
   tools/run_tests.m. */
int main(int count, char **argv) {
  skipped_names = argv + (count > 0);
  const double started = gm_seconds();
  test_views();
  test_threads();
  test_executor();
  test_forecast();
  test_machines();
  test_cgroups();
  test_lowering();
  test_scheduler();
  test_two_inputs();
#ifdef WITH_KERNELS
  test_kernel_limits();
#else
  skips++;
#endif
  printf("%-22s %3zu of %3zu, %2zu skipped %6.1f s\n", "C tests", passes, tests,
         skips, gm_seconds() - started);
  return passes < tests;
}
