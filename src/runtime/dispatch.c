#include "runtime/dispatch.h"

#include "base/system.h"
#include "ops/evaluate.h"
#include "ops/exact_keys.h"
#include "ops/reduce/reduce.h"
#include "runtime/buffer.h"
#include "runtime/forecast.h"

/* From this many bytes on, a device with a fast link is twice as fast as
   Octave's builtin on doubles, including the copy, and gains more on other
   classes.  See doc/performance.md. */
static const double auto_threshold = 4 << 20;

bool gm_wants_device(double work, gm_settings settings) {
  const double threshold = settings.threshold == GM_AUTO_THRESHOLD
                               ? auto_threshold
                               : settings.threshold;
  return settings.backend == GM_GPU ||
         (settings.backend == GM_AUTO && work >= threshold);
}

/* A "threshold" that the user has set is obeyed on any machine. */
static bool suits_device(const gm_runtime *runtime, const gm_task *task) {
  const gm_settings settings = runtime->settings;
  return gm_wants_device(task->work, settings) &&
         (settings.backend == GM_GPU ||
          settings.threshold != GM_AUTO_THRESHOLD ||
          gm_beats_builtin(runtime, task));
}

/* Retries with more room, or smaller tiles, while the device is full.  Each
   attempt starts from the first tile, since a tile may be half written. */
static gm_status execute_with_room(const gm_runtime *runtime,
                                   const gm_task *task, unsigned device) {
  gm_runtime attempt = *runtime;
  gm_status status;
  while ((status = gm_execute(&attempt, task, device)) == GM_DEVICE_FULL &&
         (gm_make_room(runtime, device) ||
          (attempt.settings.memory /= 2) >= GM_MIN_MEMORY))
    ;
  return status;
}

/* Runs the task, and records its time if `forecast` is not null. */
static gm_status execute_on(const gm_runtime *runtime, const gm_task *task,
                            unsigned device, const gm_forecast *forecast) {
  if (!forecast)
    return execute_with_room(runtime, task, device);
  /* Start CUDA first, so that its start-up is not timed as part of the task. */
  if (device != GM_HOST)
    GM_TRY(gm_try_device(runtime->gpu, device, &(gm_device_state){0}));
  const double start = gm_seconds();
  GM_TRY(execute_with_room(runtime, task, device));
  GM_TRY(gm_wait(runtime));
  gm_record(forecast, device != GM_HOST, gm_seconds() - start);
  return GM_OK;
}

/* Whether the task's expression calls a library function such as `log` or BLAS,
   which the device and the host may round differently.  The final hypot of a
   reduction with `exact_moduli` does not count, since the host computes it. */
static bool rounds_by_backend(const gm_task *task) {
  const gm_compiled *expression = task->expression;
  size_t calls = 0;
  for (size_t k = 0; expression && k < expression->stages; k++) {
    const gm_program *program = &expression->stage[k].program;
    for (size_t next = 0; next < program->end[program->components - 1]; next++)
      calls += GM_IS_LIBRARY(program->instruction[next].code);
    for (size_t load = 0; load < program->loads; load++)
      calls += expression->stage[k].storage[load].matmul != NULL;
  }
  return calls > (task->operation->routine == GM_ROUTINE_reduce &&
                  ((const gm_reduction *)task->arguments)->exact_moduli);
}

/* Evaluates the expression on the device and searches the values on the host.
   This is for a search that the device could not do, of values that must keep
   the device's rounding. */
static gm_status evaluate_and_search_on_host(const gm_runtime *runtime,
                                             const gm_task *task,
                                             unsigned device) {
  const gm_view *lazy = &task->in[task->lazy_input];
  GM_FREED_ARENA arena = {0};
  gm_arena_alloc_like(&arena, lazy);
  GM_TRY(gm_allocate_arena(&arena));
  gm_task stored = *task;
  stored.expression = NULL;
  stored.in[task->lazy_input] = gm_arena_alloc_like(&arena, lazy);
  const gm_task evaluating =
      gm_evaluate_task(task->expression, lazy, &stored.in[task->lazy_input]);
  GM_TRY(execute_with_room(runtime, &evaluating, device));
  return gm_execute(runtime, &stored, GM_HOST);
}

static gm_status choose_and_execute(const gm_runtime *runtime,
                                    const gm_task *task, unsigned device,
                                    gm_outcome *outcome) {
  const gm_settings settings = runtime->settings;
  const bool is_fastest =
      device == GM_ANY_DEVICE && settings.backend == GM_FASTEST;
  const gm_forecast made =
      is_fastest ? gm_forecast_for(runtime, task) : (gm_forecast){0};
  const gm_forecast *forecast = is_fastest ? &made : NULL;
  if (device == GM_ANY_DEVICE)
    device = made.favours_device || suits_device(runtime, task)
                 ? settings.device
                 : GM_HOST;
  *outcome = (gm_outcome){device == GM_HOST ? GM_CPU : GM_GPU, false};
  const gm_status status = execute_on(runtime, task, device, forecast);
  if (status == GM_OK || device == GM_HOST || settings.backend == GM_GPU)
    return status;

  /* Having no device, or a search that no device can take, is not a failure. */
  *outcome = (gm_outcome){GM_CPU, status != GM_UNSTREAMABLE &&
                                      runtime->gpu->has_devices()};
  return rounds_by_backend(task)
             ? evaluate_and_search_on_host(runtime, task, device)
             : execute_on(runtime, task, GM_HOST, forecast);
}

/* Returns the task with its input replaced by room for exact keys, and its
   output by one that is on the host and has indices. */
static gm_task take_keyed_task(const gm_task *task, gm_arena *arena) {
  gm_task keyed = *task;
  gm_view *out = &keyed.out[0];
  keyed.in[0] = gm_arena_alloc_like(arena, &task->in[0]);
  /* Octave may keep a complex scalar at an address that does not suit a key. */
  if (out->device != GM_HOST || (uintptr_t)out->data % _Alignof(gm_int128) != 0)
    *out = gm_arena_alloc_like(arena, out);
  if (!out->indices)
    out->indices =
        gm_arena_alloc(arena, gm_stored_elements(out) * sizeof(double));
  keyed.order =
      (gm_order){.element_type = gm_exact_type(task->order.element_type)};
  keyed.in[0].element_type = out->element_type = keyed.order.element_type;
  return keyed;
}

/* Makes the keys, searches them, and looks up the winners' values.  An input on
   a device is downloaded twice: once to make the keys, and again into the keys'
   memory for the look-up, which saves a second host array. */
static gm_status search_by_exact_keys(const gm_runtime *runtime,
                                      const gm_task *task, unsigned device,
                                      gm_outcome *outcome) {
  GM_FREED_ARENA arena = {0};
  take_keyed_task(task, &arena);
  GM_TRY(gm_allocate_arena(&arena));
  gm_task keyed = take_keyed_task(task, &arena);
  const gm_task making_keys =
      gm_exact_keys_task(task->order, &task->in[0], &keyed.in[0]);
  GM_TRY(gm_execute(runtime, &making_keys, GM_HOST));
  GM_TRY(choose_and_execute(runtime, &keyed, device, outcome));

  keyed.in[0].element_type = keyed.out[0].element_type =
      task->order.element_type;
  if (task->in[0].device == GM_HOST)
    keyed.in[0] = task->in[0];
  else
    GM_TRY(gm_copy(runtime, &keyed.in[0], &task->in[0]));
  const gm_task looking_up = gm_look_up_task(&keyed);
  GM_TRY(gm_execute(runtime, &looking_up, GM_HOST));
  return task->out[0].data == keyed.out[0].data
             ? GM_OK
             : gm_copy(runtime, &task->out[0], &keyed.out[0]);
}

gm_status gm_dispatch(const gm_runtime *runtime, const gm_task *task,
                      unsigned device, gm_outcome *outcome) {
  for (size_t k = 0; k < GM_MAX_VIEWS; k++) {
    const size_t holder = gm_max(task->in[k].device, task->out[k].device);
    device = holder != GM_HOST ? (unsigned)holder : device;
  }
  return gm_needs_exact_keys(task->order) && !task->operation->takes_any_order
             ? search_by_exact_keys(runtime, task, device, outcome)
             : choose_and_execute(runtime, task, device, outcome);
}
