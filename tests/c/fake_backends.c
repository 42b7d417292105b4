#include "fake_backends.h"

#include <stdlib.h>

#include "cpu/cpu.h"
#include "ops/reduce/reduce.h"
#include "ops/scatter.h"

enum {
  DEVICES = 2,
  DEVICE_SHIFT = 56,
  RESULT_BUFFER_BYTES = 4096,
  POISON = 0x5a
};

struct fake_state fake;

static const gm_device_attributes h100 = {(size_t)80 << 30, 132, 2};

/* Aborts if the executor has broken the backend's contract. */
static void insist(bool condition) {
  if (!condition)
    abort();
}

// NOLINTBEGIN(performance-no-int-to-ptr)
static void *on_device(void *memory, unsigned device) {
  return (void *)((uintptr_t)memory | (uintptr_t)device << DEVICE_SHIFT);
}

void *on_host(const void *address, unsigned device) {
  insist(!address || (uintptr_t)address >> DEVICE_SHIFT == device);
  return (void *)((uintptr_t)address << 8 >> 8);
}
// NOLINTEND(performance-no-int-to-ptr)

static gm_view host_view(gm_view view) {
  view.data = on_host(view.data, view.device);
  view.indices = on_host(view.indices, view.device);
  view.device = GM_HOST;
  return view;
}

static gm_status step(void) {
  return ++fake.steps == fake.failing_step
             ? gm_fail(GM_DEVICE_FAILURE, "step %zu failed", fake.steps)
             : GM_OK;
}

static gm_status enter(unsigned device, gm_device_state *state) {
  fake.is_cold = false;
  if (device > DEVICES)
    return gm_fail(GM_NO_DEVICE, "there is no device %u", device);
  GM_TRY(step());
  *state = (gm_device_state){"fake", fake.generation[device], fake.current,
                             fake.attributes.multiprocessors ? fake.attributes
                                                             : h100};
  fake.current = &fake.generation[device];
  return GM_OK;
}

static void leave(const gm_device_state *state) {
  fake.current = state->context_before;
}

static gm_status wait_for_queue(unsigned device) {
  insist(fake.current == &fake.generation[device]);
  fake.waits++;
  return step();
}

static gm_status time_link(unsigned device, double *bytes_per_second) {
  insist(fake.current == &fake.generation[device]);
  fake.link_timings++;
  *bytes_per_second = fake.link_rate > 0 ? fake.link_rate : 50e9;
  return step();
}

static bool has_blas(void) {
  return true;
}

static bool has_devices(void) {
  return !fake.is_cold;
}

static bool needs_packed(gm_routine_number routine, bool outputs) {
  return outputs || routine == GM_ROUTINE_reduce ||
         routine == GM_ROUTINE_accumulate ||
         gm_cpu_backend.needs_packed(routine, outputs);
}

static bool runs_program(const gm_task *task) {
  return fake.runs_no_program && task->operation->routine == GM_ROUTINE_reduce
             ? false
             : gm_cpu_backend.runs_program(task);
}

static size_t workspace_bytes(const gm_tile *tile) {
  insist(fake.current == &fake.generation[tile->plan->device]);
  /* The limit is halved for evaluation, since the real kernels' limits also
     differ from one operation to another. */
  const bool evaluates = tile->task->operation->routine == GM_ROUTINE_evaluate;
  return fake.max_elements && gm_stored_elements(&tile->in[0]) >
                                  fake.max_elements >> evaluates
             ? SIZE_MAX
             : gm_cpu_backend.workspace_bytes(tile);
}

static gm_status allocate(unsigned device, size_t bytes, void **memory) {
  insist(fake.borrowed == 0);
  GM_TRY(step());
  if (fake.max_blocks && fake.allocated >= fake.max_blocks)
    return gm_fail(GM_DEVICE_FULL, "the device is full");
  *memory = on_device(memset(malloc(bytes), POISON, bytes), device);
  fake.allocated++;
  return GM_OK;
}

static void release(unsigned device, uint64_t generation, void *memory) {
  free(on_host(memory, device));
  fake.allocated -= generation == fake.generation[device];
}

static gm_status borrow(unsigned device, size_t bytes, size_t limit,
                        gm_workspace *workspace) {
  insist(bytes <= limit);
  GM_TRY(step());
  *workspace =
      (gm_workspace){on_device(memset(malloc(bytes), POISON, bytes), device),
                     malloc(RESULT_BUFFER_BYTES), RESULT_BUFFER_BYTES, device};
  fake.borrowed++;
  fake.max_borrowed = gm_max(fake.max_borrowed, bytes);
  return GM_OK;
}

static void return_workspace(gm_workspace workspace) {
  free(on_host(workspace.memory, workspace.device));
  free(workspace.result_buffer);
  fake.borrowed--;
}

static gm_status copy(const gm_view *to, const gm_view *from, size_t threads) {
  insist(to->device == GM_HOST || from->device == GM_HOST ||
         to->device == from->device);
  GM_TRY(step());
  if (from->device == GM_HOST)
    fake.elements_sent[from->element_type] += gm_stored_elements(from);
  const gm_view views[] = {host_view(*to), host_view(*from)};
  return gm_cpu_backend.copy(&views[0], &views[1], threads);
}

/* Imitates the kernels on complex data: ranks by magnitude, and leaves some
   slices unresolved.  Their values are poisoned, so the test fails unless the
   host reduces them again. */
static void reduce_approximately(gm_tile tile, void *workspace) {
  gm_task task = *tile.task;
  gm_program program;
  task.order = gm_approximate_order(&task);
  /* Drop the final hypot, and yield its operands as a complex result. */
  if (tile.program) {
    program = *tile.program;
    program.instruction[program.end[0] - 1].code = GM_DO_TAKE;
    program.components = 2;
    program.end[1] = program.end[0]--;
    tile.program = &program;
  }
  tile.task = &task;
  gm_cpu_backend.run(&tile, workspace);
  const gm_view *out = &tile.out[tile.out[1].data != NULL];
  insist(tile.out[0].indices && out->indices);
  for (size_t k = 0; fake.tie_every && k < gm_stored_elements(out);
       k += fake.tie_every) {
    memset(gm_element_at(out, (ptrdiff_t)k), POISON,
           gm_element_bytes(out->element_type));
    out->indices[k] = GM_UNRESOLVED;
  }
}

static void scatter_on_host(gm_tile tile) {
  gm_scatter scatter = gm_scatter_of(&tile);
  scatter.values = tile.in[0];
  scatter.target = tile.out[0];
  for (size_t dim = 0; dim < scatter.to.rank; dim++)
    scatter.to.dim[dim].list =
        on_host(scatter.to.dim[dim].list, tile.plan->device);
  const gm_task task = gm_scatter_task(&scatter);
  tile.task = &task;
  gm_cpu_backend.run(&tile, &scatter);
}

static gm_status run(const gm_tile *tile, void *workspace) {
  const unsigned device = tile->plan->device;
  const gm_routine_number routine = tile->task->operation->routine;
  insist(workspace_bytes(tile) < SIZE_MAX);
  GM_TRY(step());
  fake.tiles[device]++;
  gm_tile local = *tile;
  for (size_t k = tile->program ? 1 : 0; k < GM_MAX_VIEWS; k++) {
    const gm_view *in = &tile->in[k];
    insist(!in->data || (in->device == device &&
                         (!needs_packed(routine, false) || gm_is_packed(in))));
    local.in[k] = host_view(*in);
  }
  for (size_t k = 0; k < GM_MAX_VIEWS; k++) {
    insist(!tile->out[k].data || gm_is_packed(&tile->out[k]));
    local.out[k] = host_view(tile->out[k]);
  }
  gm_program program;
  if (tile->program) {
    program = *tile->program;
    for (size_t k = 0; k < program.loads; k++)
      program.load[k].data = on_host(program.load[k].data, device);
    local.program = &program;
  }
  if (routine == GM_ROUTINE_scatter)
    scatter_on_host(local);
  else if (routine == GM_ROUTINE_reduce &&
           gm_is_complex(local.out[0].element_type))
    reduce_approximately(local, on_host(workspace, device));
  else
    gm_cpu_backend.run(&local, on_host(workspace, device));
  return GM_OK;
}

const gm_backend fake_gpu = {.ranks_approximately = true,
                             .needs_packed = needs_packed,
                             .runs_program = runs_program,
                             .workspace_bytes = workspace_bytes,
                             .borrow = borrow,
                             .return_workspace = return_workspace,
                             .run = run,
                             .copy = copy,
                             .enter = enter,
                             .leave = leave,
                             .wait = wait_for_queue,
                             .time_link = time_link,
                             .has_blas = has_blas,
                             .has_devices = has_devices,
                             .allocate = allocate,
                             .release = release};

static bool cpu_needs_packed(gm_routine_number routine, bool outputs) {
  return gm_cpu_backend.needs_packed(routine, outputs);
}

static size_t cpu_workspace_bytes(const gm_tile *tile) {
  return gm_cpu_backend.workspace_bytes(tile);
}

static gm_status cpu_borrow(unsigned device, size_t bytes, size_t limit,
                            gm_workspace *workspace) {
  fake.borrowed++;
  return gm_cpu_backend.borrow(device, bytes, limit, workspace);
}

static void cpu_return_workspace(gm_workspace workspace) {
  fake.borrowed--;
  gm_cpu_backend.return_workspace(workspace);
}

static gm_status cpu_run(const gm_tile *tile, void *workspace) {
  fake.tiles[GM_HOST]++;
  fake.host_elements += gm_elements(tile->box.shape);
  return gm_cpu_backend.run(tile, workspace);
}

static gm_status cpu_copy(const gm_view *to, const gm_view *from,
                          size_t threads) {
  return gm_cpu_backend.copy(to, from, threads);
}

const gm_backend counting_cpu = {.needs_packed = cpu_needs_packed,
                                 .runs_program = runs_program,
                                 .workspace_bytes = cpu_workspace_bytes,
                                 .borrow = cpu_borrow,
                                 .return_workspace = cpu_return_workspace,
                                 .run = cpu_run,
                                 .copy = cpu_copy};
