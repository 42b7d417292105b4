#include "runtime/forecast.h"

#include <math.h>

#include "ops/scan/scan.h"
#include "runtime/binding.h"
#include "runtime/pacing.h"

/* Rates in bytes, or units of work, per second.  They are near the best seen on
   a host with AVX-512, PCIe 5 and an H100. */
static const double thread_reading = 12e9, host_reading = 120e9;
static const double thread_computing = 20e9, device_computing = 5e12;
static const double thread_staging = 8e9, link_rate = 40e9;

/* Elements per second.  Octave's min reaches this on a fast desktop, and its
   other searches are slower. */
static const double builtin_rate = 1e9;

/* A link may have been busy, or saving power, when it was timed.  It is timed
   again before it turns away a task that moves this many bytes. */
static const double bytes_worth_timing = 256 << 20;

static const double launch_seconds = 40e-6, start_seconds = 0.2;

/* The slower backend may only have been unlucky.  It gets another run once the
   faster one has run for this many times the slower one's expected time. */
static const double retry_ratio = 20;

/* Tasks with equal signatures share a history.  The sizes are base-2
   logarithms. */
typedef struct {
  int routine, element_type, threads, device;
  int read, written, work, inner, axis, window;
} signature;

struct gm_history {
  signature of;
  /* For each backend, its last two times divided by the estimate, or NaN.  The
     lower of the two is used, since noise mostly makes a run slower. */
  double last[2], before[2];
  double streak_seconds; /* on one backend, since the other last ran */
  bool ran_on_device;
};

enum { HISTORIES = 256 };
static gm_history histories[HISTORIES];
static size_t history_count;

/* What the device would have saved so far, had CUDA been started. */
static double forgone_seconds;

/* The best rate that has been measured on the link to one device. */
static struct {
  unsigned device;
  double rate;
} measured_link;

/* Finds or creates a history.  When the table is full, the oldest is
   replaced. */
static gm_history *history_of(signature task) {
  for (size_t k = 0; k < gm_min(history_count, HISTORIES); k++)
    if (memcmp(&histories[k].of, &task, sizeof task) == 0)
      return &histories[k];
  gm_history *history = &histories[history_count++ % HISTORIES];
  *history = (gm_history){task, .last = {NAN, NAN}, .before = {NAN, NAN}};
  return history;
}

static double read_bytes(const gm_task *task, unsigned device) {
  double bytes = 0;
  for (size_t k = 0; k < GM_MAX_VIEWS; k++) {
    const gm_view *in = &task->in[k];
    if (task->expression && k == task->lazy_input)
      bytes += (double)gm_regions_of(task->expression, gm_shape_of(in), device)
                   .copied_bytes;
    else if (in->data)
      bytes += (double)gm_stored_bytes(in);
  }
  return bytes;
}

static double written_bytes(const gm_task *task) {
  double bytes = 0;
  for (size_t k = 0; k < GM_MAX_VIEWS; k++) {
    const gm_view *out = &task->out[k];
    if (out->data)
      bytes +=
          (double)(out->indices ? gm_writing_cost(out) : gm_stored_bytes(out));
  }
  return bytes;
}

static double work_of(const gm_task *task) {
  if (!task->expression)
    return task->work;
  return task->work + (double)gm_stored_elements(&task->in[task->lazy_input]) *
                          (double)task->expression->cost;
}

static gm_status time_link(const gm_backend *backend, unsigned device) {
  gm_device_state state;
  GM_TRY(backend->enter(device, &state));
  double rate = 0;
  const gm_status status = backend->time_link(device, &rate);
  backend->leave(&state);
  GM_TRY(status);
  measured_link.rate =
      fmax(rate, measured_link.device == device ? measured_link.rate : 0);
  measured_link.device = device;
  return GM_OK;
}

bool gm_beats_builtin(const gm_runtime *runtime, const gm_task *task) {
  const unsigned device = runtime->settings.device;
  gm_device_state state;
  if (gm_try_device(runtime->gpu, device, &state) != GM_OK)
    return true;
  const double read = read_bytes(task, device);
  const double elements =
      task->work / (double)gm_element_bytes(task->in[0].element_type) +
      (double)gm_stored_elements(&task->out[0]);
  const double seconds_for_copies =
      elements / builtin_rate - launch_seconds -
      fmax(work_of(task) - read, 0) / device_computing *
          gm_slowness(state.attributes, gm_is_in_double(task));
  if (seconds_for_copies <= 0)
    return false;
  const double moved = read + written_bytes(task);
  const double needed_rate = moved / seconds_for_copies;
  const bool is_in_doubt =
      measured_link.device != device ||
      (measured_link.rate < needed_rate && moved >= bytes_worth_timing);
  return (is_in_doubt && time_link(runtime->gpu, device) != GM_OK) ||
         measured_link.rate >= needed_rate;
}

/* Scans of one size differ in speed with their windows. */
static size_t window_width(const gm_task *task) {
  return task->operation->routine == GM_ROUTINE_scan
             ? ((const gm_window *)task->arguments)->width
             : 0;
}

static double expected_seconds(const gm_forecast *forecast, bool on_device) {
  const gm_history *history = forecast->history;
  const double slowness =
      fmin(history->last[on_device], history->before[on_device]);
  return forecast->guess[on_device] * (isnan(slowness) ? 1 : slowness);
}

/* Whether the slower backend is due another run.  One that has never run is
   not, since it cannot beat its optimistic estimate. */
static bool is_due(const gm_forecast *forecast, bool on_device) {
  const gm_history *history = forecast->history;
  return !isnan(history->last[on_device]) &&
         history->ran_on_device != on_device &&
         history->streak_seconds >
             retry_ratio * expected_seconds(forecast, on_device);
}

gm_forecast gm_forecast_for(const gm_runtime *runtime, const gm_task *task) {
  const gm_settings settings = runtime->settings;
  const double threads = (double)settings.threads;
  const double read = read_bytes(task, settings.device);
  const double written = written_bytes(task);
  const double moved = read + written;
  const double work = work_of(task);
  gm_forecast forecast = {
      .guess = {fmax(moved / fmin(threads * thread_reading, host_reading),
                     work / (threads * thread_computing)),
                launch_seconds + work / device_computing +
                    moved / fmin(threads * thread_staging, link_rate)},
      .history = history_of((signature){
          task->operation->routine, task->order.element_type,
          (int)settings.threads, (int)settings.device, ilogb(read),
          ilogb(written), ilogb(work), ilogb((double)task->domain.inner),
          ilogb((double)task->domain.axis),
          ilogb((double)window_width(task))})};

  const double saving =
      expected_seconds(&forecast, false) - expected_seconds(&forecast, true);
  forgone_seconds += fmax(saving, 0);
  const bool may_start =
      runtime->gpu->has_devices() || forgone_seconds > start_seconds;
  const bool device_is_faster = saving > 0;
  forecast.favours_device =
      may_start && device_is_faster != is_due(&forecast, !device_is_faster);
  return forecast;
}

void gm_record(const gm_forecast *forecast, bool on_device, double seconds) {
  gm_history *history = forecast->history;
  /* A first run may be spent mostly on starting threads or loading kernels, so
     the optimistic estimate is kept for one more run. */
  const bool was_warming =
      isnan(history->last[on_device]) && seconds < start_seconds;
  history->before[on_device] = was_warming ? 1 : history->last[on_device];
  history->last[on_device] = seconds / forecast->guess[on_device];
  history->streak_seconds =
      seconds +
      (history->ran_on_device == on_device ? history->streak_seconds : 0);
  history->ran_on_device = on_device;
}

void gm_forget_history(void) {
  history_count = 0;
  forgone_seconds = 0;
  measured_link.device = GM_HOST;
  gm_forget_paces();
}
