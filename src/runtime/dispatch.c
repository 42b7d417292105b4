#include "runtime/dispatch.h"

#include "base/system.h"
#include "ops/exact_keys.h"
#include "runtime/forecast.h"

/* From here the card, the copy included, is twice as fast as the builtin on
   doubles, and more on other classes: see doc/performance.md. */
static const double auto_threshold = 4 << 20;

bool gm_wants_card(double work, gm_settings settings) {
  const double threshold = settings.threshold == GM_AUTO_THRESHOLD
                               ? auto_threshold
                               : settings.threshold;
  return settings.backend == GM_GPU ||
         (settings.backend == GM_AUTO && work >= threshold);
}

gm_status gm_join_cards(unsigned *card, unsigned other) {
  if (other != GM_HOST && *card != GM_HOST && other != *card)
    return gm_fail(
        GM_GATHER_FIRST,
        "the arrays are on devices %u and %u; gather one of them first", *card,
        other);
  *card = other != GM_HOST ? other : *card;
  return GM_OK;
}

/* With a forecast, it records how long that took. */
static gm_status execute_on(const gm_runtime *runtime, const gm_task *task,
                            unsigned card, const gm_forecast *forecast) {
  if (!forecast)
    return gm_execute(runtime, task, card);
  /* Starting CUDA is no part of the task's time. */
  if (card != GM_HOST)
    GM_TRY(gm_try_card(runtime->gpu, card, &(gm_card_state){0}));
  const double start = gm_seconds();
  GM_TRY(gm_execute(runtime, task, card));
  gm_record(forecast, card != GM_HOST, gm_seconds() - start);
  return GM_OK;
}

/* `home` is the card of the task's resident views, if it has any.  After a
   failure the CPU starts afresh, since a tile may be half written. */
static gm_status choose_and_execute(const gm_runtime *runtime,
                                    const gm_task *task, unsigned home,
                                    gm_outcome *outcome) {
  const gm_settings settings = runtime->settings;
  const bool is_fastest = home == GM_HOST && settings.backend == GM_FASTEST;
  const gm_forecast made =
      is_fastest ? gm_forecast_for(runtime, task) : (gm_forecast){0};
  const gm_forecast *forecast = is_fastest ? &made : NULL;
  *outcome = (gm_outcome){GM_GPU, false};
  if (home != GM_HOST || made.favours_card ||
      gm_wants_card(task->work, settings)) {
    const gm_status status = execute_on(
        runtime, task, home != GM_HOST ? home : settings.card, forecast);
    if (status == GM_OK || status == GM_DOMAIN || home != GM_HOST ||
        settings.backend == GM_GPU)
      return status;
    /* Having no card, or a search that no card can take, is not a failure. */
    outcome->fell_back = status != GM_UNSTREAMABLE && runtime->gpu->has_cards();
  }
  outcome->backend = GM_CPU;
  return execute_on(runtime, task, GM_HOST, forecast);
}

/* The same task with its input replaced by exact keys, and its output by one on
   the host with indices. */
static gm_task take_keyed_task(const gm_task *task, gm_arena *arena) {
  gm_task keyed = *task;
  gm_view *out = &keyed.out[0];
  keyed.in[0] = gm_take_like(arena, &task->in[0]);
  if (out->card != GM_HOST)
    *out = gm_take_like(arena, out);
  if (!out->indices)
    out->indices = gm_take(arena, gm_stored_elements(out) * sizeof(double));
  keyed.order = (gm_order){.kind = gm_exact_kind(task->order.kind)};
  keyed.in[0].kind = out->kind = keyed.order.kind;
  return keyed;
}

/* A resident input is fetched twice, so that the keys' memory can hold it for
   the look-up. */
static gm_status search_by_exact_keys(const gm_runtime *runtime,
                                      const gm_task *task, unsigned home,
                                      gm_outcome *outcome) {
  GM_FREED_ARENA arena = {0};
  take_keyed_task(task, &arena);
  GM_TRY(gm_fill_arena(&arena));
  gm_task keyed = take_keyed_task(task, &arena);
  const gm_task making_keys =
      gm_exact_keys_task(task->order, &task->in[0], &keyed.in[0]);
  GM_TRY(gm_execute(runtime, &making_keys, GM_HOST));

  /* The keys are on the host, so the CPU can take them if the card cannot. */
  gm_runtime for_keys = *runtime;
  if (home != GM_HOST) {
    for_keys.settings.card = home;
    for_keys.settings.threshold = 0;
    if (runtime->settings.backend != GM_GPU)
      for_keys.settings.backend = GM_AUTO;
  }
  GM_TRY(choose_and_execute(&for_keys, &keyed, GM_HOST, outcome));

  keyed.in[0].kind = keyed.out[0].kind = task->order.kind;
  if (task->in[0].card == GM_HOST)
    keyed.in[0] = task->in[0];
  else
    GM_TRY(gm_copy(runtime, &keyed.in[0], &task->in[0]));
  const gm_task looking_up = gm_look_up_task(&keyed);
  GM_TRY(gm_execute(runtime, &looking_up, GM_HOST));
  return task->out[0].card == GM_HOST
             ? GM_OK
             : gm_copy(runtime, &task->out[0], &keyed.out[0]);
}

gm_status gm_dispatch(const gm_runtime *runtime, const gm_task *task,
                      gm_outcome *outcome) {
  unsigned home = GM_HOST;
  for (size_t k = 0; k < GM_MAX_VIEWS; k++) {
    GM_TRY(gm_join_cards(&home, task->in[k].card));
    GM_TRY(gm_join_cards(&home, task->out[k].card));
  }
  return gm_needs_exact_keys(task->order) && !task->operation->takes_any_order
             ? search_by_exact_keys(runtime, task, home, outcome)
             : choose_and_execute(runtime, task, home, outcome);
}
