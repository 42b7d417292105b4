#include "runtime/executor.h"

#include <stdlib.h>

#include "base/system.h"
#include "ops/copy.h"
#include "ops/evaluate.h"
#include "ops/matmul.h"
#include "runtime/binding.h"
#include "runtime/planner.h"
#include "runtime/queue.h"

struct gm_counters gm_counters;

/* The state of a task's expression between tiles. */
typedef struct {
  gm_program program;           /* of the stage that was bound last */
  gm_view copied[GM_MAX_LOADS]; /* the regions that the workspace now holds */
} binding;

typedef struct {
  gm_plan plan; /* first, so that run_on_host can find the rest from it */
  const gm_runtime *runtime;
  const gm_backend *backend;
  gm_device_state device;
  gm_workspace_layout layout;
  gm_workspace workspace;
  gm_view copied[GM_MAX_VIEWS]; /* the inputs that the workspace now holds */
  binding *binding;             /* if the task has an expression */
  gm_pace *pace;
  bool starts_again; /* with smaller tiles, since these proved too slow */
} execution;

gm_status gm_allocate_arena(gm_arena *arena) {
  const size_t bytes = arena->used;
  arena->used = 0;
  return gm_allocate_on_host(bytes, &arena->start);
}

void gm_free_arena(gm_arena *arena) {
  free(arena->start);
}

gm_status gm_wait(const gm_runtime *runtime) {
  return gm_wait_for_queue(runtime->gpu);
}

static gm_status join_queue(const execution *state, size_t cost) {
  return gm_join_queue(state->runtime->gpu, &state->plan, state->pace, cost);
}

static gm_status copy_values(const gm_runtime *runtime, gm_view to,
                             gm_view from) {
  gm_join_dimensions(&to, &from);
  const bool on_host = to.device == GM_HOST && from.device == GM_HOST;
  if (to.device != from.device)
    *(to.device == GM_HOST ? &gm_counters.downloaded : &gm_counters.uploaded) +=
        gm_stored_bytes(&to);
  return (on_host ? runtime->cpu : runtime->gpu)
      ->copy(&to, &from, runtime->settings.threads);
}

static gm_status copy_view(const gm_runtime *runtime, const gm_view *to,
                           const gm_view *from) {
  GM_TRY(copy_values(runtime, *to, *from));
  return to->indices
             ? copy_values(runtime, gm_indices_of(to), gm_indices_of(from))
             : GM_OK;
}

static gm_status evaluate(const execution *state, const gm_tile *tile,
                          const gm_view *to) {
  gm_task task;
  const gm_tile evaluating = gm_evaluating_tile(tile, to, &task);
  return state->backend->run(&evaluating, state->workspace.memory);
}

static gm_status compute_panels(const execution *state,
                                const gm_lazy_matmul *matmul,
                                const gm_region_copy *region) {
  const gm_view *to = &region->to;
  for (size_t done = 0; done < to->extent[GM_ROWS];
       done += matmul->panel_columns) {
    const gm_matmul panel =
        gm_panel_of(matmul, region->from.first + done,
                    gm_element_at(to, gm_offset(to, 0, done, 0)));
    const gm_task task = gm_matmul_task(&panel);
    gm_tile tile = {&task, &state->plan, .box.shape = task.domain};
    task.operation->cut(&tile);
    GM_TRY(join_queue(state, task.operation->cost(&tile)));
    GM_TRY(state->backend->run(&tile, state->workspace.memory));
    state->plan.poll();
  }
  return GM_OK;
}

/* Binds a stage and copies its regions (see runtime/binding.h).  A region that
   is still in the workspace from the previous tile is not copied again. */
// NOLINTNEXTLINE(misc-no-recursion): a copy has no expression
static gm_status bind_stage(execution *state, const gm_program_stage *stage,
                            gm_box box, const gm_binding_memory *memory) {
  gm_region_copy copies[GM_MAX_LOADS];
  gm_bind(stage, box, memory, &state->binding->program, copies);
  for (size_t k = 0; k < stage->program.loads; k++) {
    gm_view *held = &state->binding->copied[k];
    if (copies[k].from.data && !gm_is_same_view(&copies[k].from, held)) {
      const gm_lazy_matmul *matmul = stage->storage[k].matmul;
      GM_TRY(matmul ? compute_panels(state, matmul, &copies[k])
                    : gm_copy(state->runtime, &copies[k].to, &copies[k].from));
      *held = copies[k].from;
    }
  }
  return GM_OK;
}

/* Runs every stage of the expression but the last.  The last is only bound, for
   the tile's routine to run. */
// NOLINTNEXTLINE(misc-no-recursion): see bind_stage
static gm_status bind_expression(execution *state, const gm_tile *tile,
                                 char **memory) {
  const gm_compiled *expression = tile->task->expression;
  const gm_box box = gm_lazy_box(gm_lazy_input(tile));
  const gm_binding_memory parts = {state->plan.device,
                                   *memory + state->layout.temporaries,
                                   state->layout.regions, *memory};
  *memory = parts.regions;
  for (size_t k = 0; k < GM_MAX_LOADS; k++)
    *memory += state->layout.regions[k];
  const gm_program_stage *stage = expression->stage;
  for (; stage + 1 < expression->stage + expression->stages; stage++) {
    GM_TRY(bind_stage(state, stage, box, &parts));
    const gm_view temporary = gm_temporary_of(stage, box, &parts);
    GM_TRY(evaluate(state, tile, &temporary));
  }
  return bind_stage(state, stage, box, &parts);
}

/* Copies or evaluates the tile's inputs into the workspace where necessary.  An
   input that is still there from the previous tile is reused. */
// NOLINTNEXTLINE(misc-no-recursion): see bind_stage
static gm_status prepare_inputs(execution *state, gm_tile *tile,
                                char **memory) {
  if (state->binding)
    GM_TRY(bind_expression(state, tile, memory));
  for (size_t k = 0; k < GM_MAX_VIEWS; *memory += state->layout.in[k++]) {
    if (!gm_needs_copy(state->backend, tile, &tile->in[k], false))
      continue;
    const gm_view source = tile->in[k];
    const gm_view copy = gm_arena_alloc_like(
        &(gm_arena){*memory, 0, state->plan.device}, &source);
    if (!gm_is_same_view(&source, &state->copied[k]))
      GM_TRY(source.is_lazy ? evaluate(state, tile, &copy)
                            : copy_view(state->runtime, &copy, &source));
    state->copied[k] = source;
    tile->in[k] = copy;
    if (source.is_lazy)
      tile->program = NULL;
  }
  return GM_OK;
}

/* Kernels write to the host quickly only if neighbouring threads write
   neighbouring results, as they do in a reduction of strided slices.  Other
   tiles get an eighth of the buffer. */
static bool fits_result_buffer(const execution *state, const gm_tile *tile) {
  const bool is_coalesced = tile->task->operation->is_reduction &&
                            state->plan.scratch && tile->box.shape.inner > 1;
  return state->layout.outputs <=
         state->workspace.result_buffer_bytes / (is_coalesced ? 1 : 8);
}

/* Runs `local`, whose inputs are ready, and copies its results to the outputs
   of `tile`.  `memory` is the rest of the workspace. */
static gm_status run_routine(const execution *state, const gm_tile *tile,
                             gm_tile *local, char *memory) {
  gm_arena outputs = {memory, 0, state->plan.device};
  if (fits_result_buffer(state, tile))
    outputs = (gm_arena){state->workspace.result_buffer, 0, GM_HOST};
  for (size_t k = 0; k < GM_MAX_VIEWS; k++)
    if (gm_needs_copy(state->backend, tile, &tile->out[k], true))
      local->out[k] = gm_arena_alloc_like(&outputs, &tile->out[k]);

  GM_TRY(join_queue(state, state->plan.tile_cost));
  GM_TRY(state->backend->run(local, memory + state->layout.outputs));
  /* A download would wait too, but without timing the launch. */
  if (state->plan.device != GM_HOST && outputs.used > 0 &&
      (outputs.device == GM_HOST || tile->out[0].device == GM_HOST))
    GM_TRY(gm_wait_for_entered(state->backend));
  for (size_t k = 0; k < GM_MAX_VIEWS && !tile->unfinished; k++)
    if (local->out[k].data != tile->out[k].data)
      GM_TRY(copy_view(state->runtime, &tile->out[k], &local->out[k]));
  return GM_OK;
}

/* If `unmerged` is not null, it is the previous tile, which is merged while the
   device computes this one's input. */
// NOLINTNEXTLINE(misc-no-recursion): see prepare_inputs
static gm_status run_tile(execution *state, const gm_tile *tile,
                          const gm_tile *unmerged) {
  if (tile->task->operation->routine == GM_NO_ROUTINE) {
    GM_TRY(join_queue(state, state->plan.tile_cost / GM_KERNEL_SPEEDUP));
    return copy_view(state->runtime, &tile->out[0], &tile->in[0]);
  }
  gm_tile local = *tile;
  char *memory = state->workspace.memory;
  GM_TRY(prepare_inputs(state, &local, &memory));
  if (unmerged)
    GM_TRY(tile->task->operation->merge(unmerged));
  return run_routine(state, tile, &local, memory);
}

/* Tiles have one size.  So if the limit has fallen below their cost, the task
   starts again with smaller ones, unless most of it is done. */
static gm_status pause_between_tiles(execution *state, size_t done,
                                     size_t all) {
  const gm_plan *plan = &state->plan;
  if (done == 0)
    return GM_OK;
  GM_TRY(gm_wait_if_busy(state->runtime->gpu, plan));
  plan->poll();
  state->starts_again = 2 * done <= all && plan->tile_cost <= plan->max_cost &&
                        plan->tile_cost > gm_paced_cost(state->pace);
  return GM_OK;
}

// NOLINTNEXTLINE(misc-no-recursion): see prepare_inputs
static gm_status run_tiles(execution *state) {
  gm_plan *plan = &state->plan;
  const gm_operation *operation = plan->task->operation;
  const size_t tiles = gm_box_count(&plan->tiles);
  const size_t passes = operation->passes ? operation->passes(plan) : 1;
  const bool overlaps =
      plan->scratch && plan->task->expression && operation->is_reduction;
  gm_tile last_two[2];
  for (size_t number = 0; number < passes * tiles; number++) {
    const gm_status status = pause_between_tiles(state, number, passes * tiles);
    if (status != GM_OK || state->starts_again)
      return status;
    gm_tile *tile = &last_two[number % 2];
    plan->pass = number / tiles;
    gm_cut_tile(plan, number % tiles, tile);
    GM_TRY(
        run_tile(state, tile,
                 overlaps && number > 0 ? &last_two[(number - 1) % 2] : NULL));
    if (plan->scratch && (!overlaps || number + 1 == passes * tiles))
      GM_TRY(operation->merge(tile));
  }
  return GM_OK;
}

// NOLINTNEXTLINE(misc-no-recursion): see prepare_inputs
static gm_status run_tiles_of_expression(execution *state) {
  binding bound = {0};
  state->binding = &bound;
  state->plan.program = &bound.program;
  const gm_status status = run_tiles(state);
  state->binding = NULL;
  state->plan.program = NULL;
  return status;
}

static gm_status refuse(size_t bytes) {
  if (bytes == SIZE_MAX)
    return gm_fail(
        GM_UNSTREAMABLE,
        "this search cannot be streamed through the card: its window "
        "or slice is too long; the \"auto\" backend takes an array of "
        "any size");
  return gm_fail(
      GM_UNSTREAMABLE,
      "this search cannot be streamed through the card: its smallest "
      "tile needs %zu bytes; raise the \"memory\" setting, or use "
      "the \"auto\" backend",
      bytes);
}

static gm_status run_on_host(const gm_plan *plan, const gm_task *task) {
  return gm_execute(((const execution *)plan)->runtime, task, GM_HOST);
}

/* Tiles are merged on the host, so outputs that belong on a device are computed
   into host memory and then uploaded. */
// NOLINTNEXTLINE(misc-no-recursion): the inner task's outputs are on the host
static gm_status execute_through_host(const gm_runtime *runtime,
                                      const gm_task *task, unsigned device) {
  gm_task on_host_task = *task;
  GM_FREED_ARENA outputs = {0};
  for (size_t k = 0; k < GM_MAX_VIEWS && task->out[k].data; k++)
    gm_arena_alloc_like(&outputs, &task->out[k]);
  GM_TRY(gm_allocate_arena(&outputs));
  for (size_t k = 0; k < GM_MAX_VIEWS && task->out[k].data; k++)
    on_host_task.out[k] = gm_arena_alloc_like(&outputs, &task->out[k]);
  GM_TRY(gm_execute(runtime, &on_host_task, device));
  for (size_t k = 0; k < GM_MAX_VIEWS && task->out[k].data; k++)
    GM_TRY(gm_copy(runtime, &task->out[k], &on_host_task.out[k]));
  return GM_OK;
}

static bool has_output_on_device(const gm_task *task) {
  bool found = false;
  for (size_t k = 0; k < GM_MAX_VIEWS; k++)
    found |= task->out[k].device != GM_HOST;
  return found;
}

/* A tile should take at most about 100 ms, so that Ctrl-C responds quickly. */
static void limit_cost(execution *state) {
  const size_t for_each_thread = (size_t)64 << 20;
  const gm_settings settings = state->runtime->settings;
  gm_plan *plan = &state->plan;
  plan->max_cost = settings.max_host_cost;
  plan->slowness = 1;
  if (plan->device != GM_HOST) {
    state->pace = gm_pace_of(plan->task);
    plan->max_cost = gm_paced_cost(state->pace);
    plan->slowness =
        gm_slowness(state->device.attributes, gm_is_in_double(plan->task));
  }
  plan->max_cost = gm_min(plan->max_cost, settings.threads * for_each_thread);
}

static void finish(execution *state) {
  free(state->plan.scratch);
  if (state->workspace.memory)
    state->backend->return_workspace(state->workspace);
  if (state->plan.device != GM_HOST)
    state->backend->leave(&state->device);
}

// NOLINTNEXTLINE(misc-no-recursion): see execute_through_host
static gm_status attempt(const gm_runtime *runtime, const gm_task *task,
                         unsigned device, bool *starts_again) {
  const gm_settings settings = runtime->settings;
  const gm_backend *backend = device == GM_HOST ? runtime->cpu : runtime->gpu;
  gm_device_state entered = {0};
  if (device != GM_HOST)
    GM_TRY(backend->enter(device, &entered));
  __attribute__((cleanup(finish)))
  execution state = {{task, device, settings.threads,
                      gm_memory_for(task, device, settings.memory),

                      .ranks_approximately = backend->ranks_approximately,
                      .poll = runtime->poll, .run_on_host = run_on_host},
                     .runtime = runtime,
                     .backend = backend,
                     .device = entered};

  limit_cost(&state);
  state.layout = gm_plan_tiles(&state.plan, backend);
  const size_t bytes = gm_layout_bytes(&state.layout);
  if (device != GM_HOST && bytes > state.plan.memory)
    return refuse(bytes);

  const gm_operation *operation = task->operation;
  const size_t scratch =
      operation->merge ? operation->scratch_bytes(&state.plan) : 0;
  if (scratch > 0 && has_output_on_device(task))
    return execute_through_host(runtime, task, device);
  if (scratch > 0)
    GM_TRY(gm_allocate_on_host(scratch, &state.plan.scratch));
  if (operation->routine != GM_NO_ROUTINE) {
    /* Borrow at least one byte: an arena with a null base only measures. */
    GM_TRY(backend->borrow(device, gm_max(bytes, 1), state.plan.memory,
                           &state.workspace));
    ++*(device == GM_HOST ? &gm_counters.cpu_tasks : &gm_counters.gpu_tasks);
  }
  GM_TRY(task->expression ? run_tiles_of_expression(&state)
                          : run_tiles(&state));
  *starts_again = state.starts_again;
  return GM_OK;
}

// NOLINTNEXTLINE(misc-no-recursion): see execute_through_host
static gm_status execute(const gm_runtime *runtime, const gm_task *task,
                         unsigned device) {
  for (bool starts_again = true; starts_again;) {
    starts_again = false;
    GM_TRY(attempt(runtime, task, device, &starts_again));
  }
  return GM_OK;
}

// NOLINTNEXTLINE(misc-no-recursion): see execute_through_host
gm_status gm_execute(const gm_runtime *runtime, const gm_task *task,
                     unsigned device) {
  if (!runtime->observer)
    return execute(runtime, task, device);
  /* The tasks that this one starts are counted as part of it. */
  gm_runtime unobserved = *runtime;
  unobserved.observer = NULL;
  const struct gm_counters before = gm_counters;
  const double start = gm_seconds();
  GM_TRY(execute(&unobserved, task, device));
  GM_TRY(gm_wait(runtime));
  runtime->observer(&before, gm_seconds() - start);
  return GM_OK;
}

// NOLINTNEXTLINE(misc-no-recursion): a copy never merges
gm_status gm_copy(const gm_runtime *runtime, const gm_view *to,
                  const gm_view *from) {
  const gm_task task = gm_copy_task(to, from);
  return gm_execute(runtime, &task,
                    to->device != GM_HOST ? to->device : from->device);
}
