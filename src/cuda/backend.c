/* The CUDA implementation of ops/backend.h.  Kernels and small copies are
   queued on one stream, which keeps them in order.  A large copy first waits
   for that stream.  The kernels are about fifty times as fast as PCIe, so
   nothing is gained by overlapping the two. */

#include "cuda/blas.h"
#include "cuda/device.h"
#include "cuda/gpu.h"
#include "cuda/memory.h"
#include "cuda/routines.h"
#include "kernels/reduce/reduce.h"

/* CUDA takes an upload of up to this size from pageable memory without waiting
   for the stream. */
enum { SMALL_COPY_BYTES = 1 << 16 };

static bool needs_packed(gm_routine_number routine, bool outputs) {
  return outputs || gm_cuda_routines[routine].needs_packed_inputs;
}

static bool runs_program(const gm_task *task) {
  const gm_routine_number routine = task->operation->routine;
  return routine == GM_ROUTINE_evaluate ||
         (routine == GM_ROUTINE_reduce &&
          gm_kernels_can_reduce(gm_last_program(task->expression),
                                task->order.element_type));
}

static cudaError_t queue_kernels(const gm_tile *tile, gm_arena *workspace,
                                 cudaStream_t stream) {
  return gm_cuda_routines[tile->task->operation->routine].queue(tile, workspace,
                                                                stream);
}

static size_t workspace_bytes(const gm_tile *tile) {
  gm_arena measured = {0};
  return queue_kernels(tile, &measured, NULL) == cudaSuccess ? measured.used
                                                             : SIZE_MAX;
}

static gm_status run(const gm_tile *tile, void *memory) {
  gm_device *device = gm_device_numbered(tile->plan->device);
  gm_arena workspace = {memory, 0, tile->plan->device};
  gm_fault fault = {0};
  GM_CUDA(&fault, queue_kernels, tile, &workspace, device->kept.stream);
  return gm_status_of(device, fault);
}

static gm_status wait_for_queue(unsigned number) {
  gm_device *device = gm_device_numbered(number);
  gm_fault fault = {0};
  GM_CUDA(&fault, cudaStreamSynchronize, device->kept.stream);
  return gm_status_of(device, fault);
}

static void queue_planes(gm_fault *fault, const gm_view *to,
                         const gm_view *from, cudaStream_t stream) {
  for (size_t number = 0; number < gm_plane_count(to); number++) {
    const gm_view planes[] = {gm_plane(to, number), gm_plane(from, number)};
    if (!gm_queue_copy(fault, &planes[0], &planes[1], stream))
      return;
  }
}

static bool is_small_block(const gm_view *view) {
  return gm_stored_elements(view) == view->extent[GM_SLICES] &&
         gm_stored_bytes(view) <= SMALL_COPY_BYTES;
}

static gm_status copy(const gm_view *to, const gm_view *from, size_t threads) {
  const unsigned number = to->device != GM_HOST ? to->device : from->device;
  gm_device_state state;
  GM_TRY(gm_enter_device(number, &state));
  gm_device *device = gm_device_numbered(number);
  gm_fault fault = {0};
  /* A download to pageable memory returns only once it is complete. */
  if (to->device == from->device || is_small_block(to))
    queue_planes(&fault, to, from, device->kept.stream);
  else if (GM_CUDA(&fault, cudaStreamSynchronize, device->kept.stream))
    gm_copy_across_link(&fault, &device->kept.staging, to, from, threads);
  const gm_status status = gm_status_of(device, fault);
  gm_leave_device(&state);
  return status;
}

const gm_backend gm_gpu_backend = {.ranks_approximately = true,
                                   .needs_packed = needs_packed,
                                   .runs_program = runs_program,
                                   .workspace_bytes = workspace_bytes,
                                   .borrow = gm_cuda_borrow,
                                   .return_workspace = gm_cuda_return_workspace,
                                   .run = run,
                                   .copy = copy,
                                   .enter = gm_enter_device,
                                   .leave = gm_leave_device,
                                   .wait = wait_for_queue,
                                   .time_link = gm_cuda_time_link,
                                   .has_blas = gm_has_cublas,
                                   .has_devices = gm_has_devices,
                                   .describe = gm_describe_device,
                                   .allocate = gm_cuda_allocate,
                                   .release = gm_free_on_device,
                                   .close = gm_close_devices};
