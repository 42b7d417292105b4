/* A minimal harness for the C tests, which cover everything below the gateway
   and need no Octave.  A test is a function that returns whether it passed, and
   is usually repeated on random inputs. */

#ifndef GM_TESTS_C_HARNESS_H
#define GM_TESTS_C_HARNESS_H

#include <stdbool.h>
#include <stddef.h>

/* If the condition is false, prints it and returns false from the test. */
#define EXPECT(...)                                                            \
  do {                                                                         \
    if (!(__VA_ARGS__))                                                        \
      return failed(__FILE__, __LINE__, #__VA_ARGS__);                         \
  } while (0)
bool failed(const char *file, int line, const char *condition);

/* Calls a test `trials` times, or until it fails. */
#define HOLDS(test, trials) holds(#test, test, trials)
void holds(const char *name, bool (*test)(void), size_t trials);

/* A pseudo-random number in [0, limit).  The sequence is the same in every
   run. */
size_t random_below(size_t limit);

void test_views(void);
void test_threads(void);
void test_lowering(void);
void test_scheduler(void);
void test_two_inputs(void);
void test_executor(void);
void test_forecast(void);
void test_machines(void);
void test_cgroups(void);
void test_kernel_limits(void);

#endif
