/* Tests the executor on fake devices.  They get far less memory than the real
   settings allow, so that small arrays are split into many tiles and reach
   every edge case. */

#include <pthread.h>

#include "fake_backends.h"
#include "harness.h"
#include "problems.h"
#include "runtime/device_memory.h"
#include "runtime/dispatch.h"
#include "runtime/forecast.h"

static problem p;
static gm_runtime runtime;
static gm_outcome outcome;
static size_t polls, fatal_poll;
static size_t cut_on_device[SEARCHES], cut_on_host[SEARCHES];

/* Ending the thread unwinds its stack, as Octave's exception does. */
static void poll(void) {
  if (++polls == fatal_poll)
    pthread_exit(NULL);
}

static void start_afresh(gm_backend_name backend, size_t memory) {
  fake = (struct fake_state){.tie_every = random_below(5)};
  runtime =
      (gm_runtime){&counting_cpu, &fake_gpu, poll,
                   .settings = {backend, .threshold = 0, .device = 1,
                                .threads = 1 + random_below(3),
                                .memory = memory, .max_host_cost = memory / 2}};
  polls = fatal_poll = 0;
}

static size_t little_memory(void) {
  return (size_t)4096 << random_below(4);
}

static void make_any_problem(unsigned device) {
  make_problem(&p, (search_name)random_below(SEARCHES),
               random_below(3) ? GM_INT16 : GM_COMPLEX32,
               random_below(2) ? device : GM_HOST,
               random_below(3) ? GM_HOST : device);
  p.as_expression =
      p.task.in[0].element_type == GM_INT16 && random_below(3) == 0;
  fake.steps = 0;
}

static gm_status dispatch(void) {
  const gm_task task = task_of(&p);
  const gm_status status =
      gm_dispatch(&runtime, &task, GM_ANY_DEVICE, &outcome);
  /* Leave nothing queued, so that the same task takes the same steps again. */
  const struct fake_state before = fake;
  fake.failing_step = 0;
  (void)gm_wait(&runtime);
  fake = before;
  return status;
}

static bool leaves_nothing_behind(void) {
  free_problem(&p);
  gm_empty_pool();
  return gm_resident_bytes() == 0 && fake.borrowed == 0 && !fake.current &&
         fake.allocated == 0;
}

/* Only these two searches may be too large to stream, because a tile must hold
   a whole window or slice. */
static bool may_be_refused(gm_status status) {
  return status == GM_UNSTREAMABLE &&
         (p.search == MOVING || p.search == RANGES);
}

static bool a_device_equals_a_plain_loop(void) {
  start_afresh(GM_GPU, little_memory());
  runtime.settings.device = 1 + (unsigned)random_below(2);
  fake.max_elements = random_below(2) * (100 + random_below(1000));
  fake.runs_no_program = random_below(2);
  make_any_problem(runtime.settings.device);
  fake.runs_no_program &= p.as_expression;
  const gm_status status = dispatch();
  EXPECT(may_be_refused(status) || (status == GM_OK && is_solved(&p)));
  EXPECT(outcome.backend == GM_GPU &&
         fake.tiles[3 - runtime.settings.device] == 0);
  cut_on_device[p.search] += fake.tiles[runtime.settings.device] > 2;
  EXPECT(leaves_nothing_behind());
  return true;
}

static bool the_host_equals_a_plain_loop(void) {
  start_afresh(GM_CPU, little_memory());
  make_any_problem(GM_HOST);
  EXPECT(dispatch() == GM_OK && is_solved(&p));
  EXPECT(outcome.backend == GM_CPU && !outcome.fell_back && fake.steps == 0);
  cut_on_host[p.search] += fake.tiles[GM_HOST] > 4;
  EXPECT(leaves_nothing_behind());
  return true;
}

static bool those_cut_every_search_often(void) {
  for (size_t search = 0; search < SEARCHES; search++)
    EXPECT(cut_on_device[search] > 20 && cut_on_host[search] > 20);
  return true;
}

static bool survives_failure_of(size_t step) {
  fake.steps = 0;
  fake.failing_step = step;
  const gm_status status = dispatch();
  /* Exact keys are made on the host, and a copy for them has no fallback. */
  const bool copies_for_keys =
      gm_is_complex(p.task.in[0].element_type) &&
      (p.task.in[0].device != GM_HOST || p.task.out[0].device != GM_HOST);
  if (runtime.settings.backend == GM_GPU)
    EXPECT(status != GM_OK);
  else if (status == GM_OK || !copies_for_keys)
    EXPECT(status == GM_OK && outcome.backend == GM_CPU && outcome.fell_back);
  EXPECT(status == GM_OK ? is_solved(&p) : status == GM_DEVICE_FAILURE);
  EXPECT(strstr(gm_failure(), "failed") && fake.borrowed == 0 && !fake.current);
  return true;
}

static bool any_step_may_fail(void) {
  start_afresh(random_below(2) ? GM_AUTO : GM_GPU, 4 * little_memory());
  make_any_problem(random_below(2));
  const bool streams = dispatch() == GM_OK && outcome.backend == GM_GPU;
  const size_t steps = streams && fake.steps < 100 ? fake.steps : 0;
  for (size_t step = 1; step <= steps; step++)
    EXPECT(survives_failure_of(step));
  EXPECT(leaves_nothing_behind());
  return true;
}

static void *dispatch_in_thread(void *finished) {
  dispatch();
  return finished;
}

static bool any_poll_may_interrupt(void) {
  start_afresh(random_below(2) ? GM_CPU : GM_GPU, 2 * little_memory());
  make_any_problem(runtime.settings.backend == GM_GPU);
  const size_t all = dispatch() == GM_OK ? polls : 0;
  /* Expect a poll for nearly every tile.  The margin allows for making keys and
     looking up values, which are separate tasks. */
  EXPECT((all + 3) << p.as_expression >= fake.tiles[GM_HOST] + fake.tiles[1]);
  for (fatal_poll = 1; fatal_poll <= all; fatal_poll += 1 + all / 20) {
    pthread_t thread;
    void *finished = NULL;
    polls = 0;
    EXPECT(pthread_create(&thread, NULL, dispatch_in_thread, &p) == 0);
    pthread_join(thread, &finished);
    EXPECT(!finished && fake.borrowed == 0 && !fake.current);
  }
  fatal_poll = 0;
  EXPECT(all == 0 || (dispatch() == GM_OK && is_solved(&p)));
  EXPECT(leaves_nothing_behind());
  return true;
}

static bool the_settings_choose_for_host_arrays(void) {
  start_afresh(GM_AUTO, GM_MIN_MEMORY);
  make_reduction(&p, (gm_shape){1, 500, 1}, GM_INT16, GM_HOST);
  fake.steps = 0;
  runtime.settings.threshold = 1001;
  EXPECT(dispatch() == GM_OK && outcome.backend == GM_CPU && fake.steps == 0);
  runtime.settings.threshold = 1000;
  EXPECT(dispatch() == GM_OK && outcome.backend == GM_GPU);
  runtime.settings.device = 3;
  EXPECT(dispatch() == GM_OK && outcome.fell_back && is_solved(&p));
  runtime.settings.backend = GM_GPU;
  EXPECT(dispatch() == GM_NO_DEVICE);
  EXPECT(leaves_nothing_behind());
  return true;
}

static bool the_fastest_falls_back_and_tries_again(void) {
  start_afresh(GM_FASTEST, GM_MIN_MEMORY);
  gm_forget_history();
  make_reduction(&p, (gm_shape){1, 500, 1}, GM_INT16, GM_HOST);
  EXPECT(dispatch() == GM_OK && outcome.backend == GM_CPU && is_solved(&p));
  p.task.work = 1e12;
  EXPECT(dispatch() == GM_OK && outcome.backend == GM_GPU && is_solved(&p));
  gm_forget_history();
  fake.failing_step = fake.steps + 2;
  EXPECT(dispatch() == GM_OK && outcome.fell_back && is_solved(&p));
  /* The CPU's time has been measured.  Record slow runs, so that it does not
     keep the task off the device. */
  const gm_forecast forecast = gm_forecast_for(&runtime, &p.task);
  gm_record(&forecast, false, 100);
  gm_record(&forecast, false, 100);
  EXPECT(dispatch() == GM_OK && outcome.backend == GM_GPU && is_solved(&p));
  EXPECT(leaves_nothing_behind());
  return true;
}

static bool what_cannot_stream_goes_quietly_to_the_cpu(void) {
  start_afresh(GM_GPU, 256);
  make_problem(&p, RANGES, GM_INT16, GM_HOST, GM_HOST);
  EXPECT(dispatch() == GM_UNSTREAMABLE && fake.elements_sent[GM_INT16] == 0);
  runtime.settings.backend = GM_AUTO;
  EXPECT(dispatch() == GM_OK && is_solved(&p));
  EXPECT(outcome.backend == GM_CPU && !outcome.fell_back);
  EXPECT(leaves_nothing_behind());
  return true;
}

static bool a_resident_array_decides_the_device(void) {
  start_afresh(GM_CPU, GM_MIN_MEMORY);
  make_problem(&p, (search_name)random_below(SEARCHES), GM_INT16, 2, GM_HOST);
  EXPECT(dispatch() == GM_OK && is_solved(&p) && outcome.backend == GM_GPU);
  EXPECT(fake.tiles[2] > 0 && fake.tiles[1] + fake.tiles[GM_HOST] == 0);
  EXPECT(leaves_nothing_behind());
  return true;
}

static bool tiles_of_queries_share_one_copy_of_a_slice(void) {
  start_afresh(GM_GPU, (size_t)64 << 10);
  make_problem(&p, RANGES, GM_INT16, GM_HOST, GM_HOST);
  EXPECT(dispatch() == GM_OK && is_solved(&p));
  EXPECT(fake.elements_sent[GM_INT16] == gm_stored_elements(&p.task.in[0]));
  EXPECT(leaves_nothing_behind());
  return true;
}

static bool an_expression_streams_its_host_array_once(void) {
  start_afresh(GM_GPU, little_memory());
  make_reduction(&p, (gm_shape){1 + random_below(300), 300, 3}, GM_INT16,
                 GM_HOST);
  p.as_expression = true;
  EXPECT(dispatch() == GM_OK && is_solved(&p));
  const size_t elements = gm_stored_elements(&p.task.in[0]);
  EXPECT(fake.elements_sent[GM_INT16] >= elements &&
         fake.elements_sent[GM_INT16] <= 2 * elements);
  EXPECT(fake.max_borrowed <= runtime.settings.memory);
  EXPECT(leaves_nothing_behind());
  return true;
}

static bool the_host_redoes_only_slices_with_near_ties(void) {
  enum { AXIS = (1 << 20) + 1, SLICES = 6 };
  const gm_shape shapes[] = {{1, AXIS, SLICES}, {SLICES, AXIS, 1}};
  for (unsigned k = 0; k < 2; k++) {
    start_afresh(GM_GPU, GM_DEFAULT_MEMORY);
    fake.tie_every = SLICES;
    make_reduction(&p, shapes[k], GM_COMPLEX32, k);
    EXPECT(dispatch() == GM_OK && is_solved(&p));
    EXPECT(outcome.backend == GM_GPU && fake.host_elements == AXIS);
    EXPECT(leaves_nothing_behind());
  }
  return true;
}

void test_executor(void) {
  HOLDS(a_device_equals_a_plain_loop, 3000);
  HOLDS(the_host_equals_a_plain_loop, 1000);
  HOLDS(those_cut_every_search_often, 1);
  HOLDS(any_step_may_fail, 200);
  HOLDS(any_poll_may_interrupt, 200);
  HOLDS(the_settings_choose_for_host_arrays, 1);
  HOLDS(the_fastest_falls_back_and_tries_again, 1);
  HOLDS(what_cannot_stream_goes_quietly_to_the_cpu, 1);
  HOLDS(a_resident_array_decides_the_device, 30);
  HOLDS(tiles_of_queries_share_one_copy_of_a_slice, 100);
  HOLDS(an_expression_streams_its_host_array_once, 30);
  HOLDS(the_host_redoes_only_slices_with_near_ties, 1);
}
