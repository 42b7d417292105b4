/* Tests which backend the "fastest" setting chooses, using simulated
   timings. */

#include <math.h>

#include "fake_backends.h"
#include "harness.h"
#include "ops/top_k/top_k.h"
#include "problems.h"
#include "runtime/forecast.h"

static const gm_runtime runtime = {
    &counting_cpu, &fake_gpu,
    .settings = {GM_FASTEST, .device = 1, .threads = 16}};

/* A reduction with dummy data pointers, since the forecast reads only sizes. */
static gm_task one_pass_over(size_t doubles) {
  static gm_reduction reduction;
  reduction.collapsed.shape = (gm_shape){1, doubles, 1};
  const gm_view in =
      gm_packed_view(&reduction, GM_REAL64, GM_HOST, reduction.collapsed.shape);
  const gm_view out[GM_MAX_VIEWS] = {
      gm_packed_view(&reduction, GM_REAL64, GM_HOST, (gm_shape){1, 1, 1})};
  return gm_reduce_task(&reduction, (gm_order){.element_type = GM_REAL64}, &in,
                        out);
}

static void start_afresh(bool is_cold) {
  gm_forget_history();
  fake = (struct fake_state){.is_cold = is_cold};
}

/* Simulates one run with these timings.  Returns whether it chose the
   device. */
static bool run(const gm_task *task, double cpu_seconds,
                double device_seconds) {
  const gm_forecast forecast = gm_forecast_for(&runtime, task);
  gm_record(&forecast, forecast.favours_device,
            forecast.favours_device ? device_seconds : cpu_seconds);
  return forecast.favours_device;
}

/* After the first four runs, the slower backend may be retried for about a
   twentieth of the time. */
static bool it_converges_on_the_faster_within_four_runs(void) {
  start_afresh(false);
  gm_task task = one_pass_over((size_t)1 << random_below(30));
  task.work *= (double)(1 + random_below(2) * random_below(1000));
  const gm_forecast first = gm_forecast_for(&runtime, &task);
  const double cpu = first.guess[0] * (double)(1 + random_below(50));
  const double device = first.guess[1] * (double)(1 + random_below(50));
  double spent = 0;
  for (size_t k = 0; k < 104; k++)
    spent += (run(&task, cpu, device) ? device : cpu) * (k >= 4);
  EXPECT(spent <= 105 * fmin(cpu, device) + fmax(cpu, device));
  return true;
}

static bool one_delay_changes_nothing(void) {
  start_afresh(false);
  const gm_task task = one_pass_over((size_t)1 << 25);
  for (size_t k = 0; k < 10; k++)
    EXPECT(!run(&task, k % 3 == 0 ? 0.1 : 0.003, 0.008));
  return true;
}

static bool a_bad_start_is_put_right(void) {
  start_afresh(false);
  const gm_task task = one_pass_over((size_t)1 << 25);
  size_t on_device = 0;
  for (size_t k = 0; k < 200; k++)
    on_device += run(&task, k < 2 ? 0.012 : 0.003, 0.008);
  EXPECT(on_device > 0 && on_device < 40);
  return true;
}

static bool cuda_starts_only_once_that_is_repaid(void) {
  start_afresh(true);
  gm_task task = one_pass_over((size_t)1 << 20);
  task.work = 1e10;
  double spent = 0;
  while (!run(&task, 0.05, 0.003) && spent < 1)
    spent += 0.05;
  EXPECT(spent >= 0.2 && spent < 0.4);

  start_afresh(true);
  task.work = 1e12;
  EXPECT(run(&task, 5, 0.3));
  return true;
}

/* The CPU is slow at the task `slow` and fast at `quick`.  Once both have been
   timed, a loop that alternates them must send each to its better backend. */
static bool are_kept_apart(gm_task slow, gm_task quick) {
  start_afresh(false);
  size_t wrong = 0;
  for (size_t k = 0; k < 12; k++) {
    const bool slow_on_device = run(&slow, 1, 0.01);
    const bool quick_on_device = run(&quick, 0.002, 0.01);
    wrong += k >= 4 && (!slow_on_device || quick_on_device);
  }
  return wrong == 0;
}

static bool tasks_unlike_each_other_share_no_history(void) {
  start_afresh(false);
  const gm_task slow = one_pass_over((size_t)1 << 25);
  const gm_task other = one_pass_over((size_t)1 << 27);
  EXPECT(!run(&slow, 1, 0.01) && run(&slow, 1, 0.01) &&
         !run(&other, 0.01, 0.03));

  const size_t length = (size_t)1 << 22;
  const gm_task one_pass = one_pass_over(length);
  EXPECT(are_kept_apart(one_pass, one_pass_over(4 * length)));

  const gm_order order = one_pass.order;
  const gm_view *in = &one_pass.in[0];
  const gm_view *one = &one_pass.out[0];
  const gm_view many = gm_packed_view(in->data, in->element_type, GM_HOST,
                                      (gm_shape){1, 10000, 1});
  EXPECT(are_kept_apart(gm_top_k_task(order, in, &many),
                        gm_top_k_task(order, in, one)));

  const gm_view extremes_and_total[] = {*one, *one, *one};
  EXPECT(are_kept_apart(
      gm_reduce_task(one_pass.arguments, order, in, extremes_and_total),
      one_pass));

  const gm_window moving = {.width = 21};
  const gm_window running = {.width = GM_RUNNING};
  EXPECT(are_kept_apart(gm_scan_task(&moving, order, in, in),
                        gm_scan_task(&running, order, in, in)));
  return true;
}

void test_forecast(void) {
  HOLDS(it_converges_on_the_faster_within_four_runs, 1000);
  HOLDS(one_delay_changes_nothing, 1);
  HOLDS(a_bad_start_is_put_right, 1);
  HOLDS(cuda_starts_only_once_that_is_repaid, 1);
  HOLDS(tasks_unlike_each_other_share_no_history, 1);
}
