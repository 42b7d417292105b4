#include "cuda/memory.h"

#include <math.h>

#include "base/system.h"
#include "cuda/device.h"
#include "kernels/reduce/reduce.h"

enum {
  /* What is left free: this share of the memory, up to a limit. */
  RESERVED_SHARE = 16,
  MAX_RESERVED_BYTES = 512 << 20,

  /* Asking what is free takes longer than a small allocation. */
  BYTES_BETWEEN_CHECKS = 16 << 20,

  LINK_TRIAL_BYTES = 4 << 20,
  LINK_TRIALS = 3,
};

/* Under WSL, cudaMalloc on a full device succeeds by paging to the host, which
   stalls the whole system.  So the free memory is checked first. */
static bool allocate(gm_fault *fault, gm_device *device, size_t bytes,
                     void **memory) {
  if (device->unchecked_bytes + bytes >= BYTES_BETWEEN_CHECKS) {
    size_t free = 0;
    size_t total = 0;
    if (!GM_CUDA(fault, cudaMemGetInfo, &free, &total))
      return false;
    if (bytes + gm_min(total / RESERVED_SHARE, MAX_RESERVED_BYTES) > free)
      return gm_check(fault, cudaErrorMemoryAllocation, "cudaMalloc");
    device->unchecked_bytes = 0;
  } else {
    device->unchecked_bytes += bytes;
  }
  return GM_CUDA(fault, cudaMalloc, memory, bytes);
}

/* If the device is full, this frees the workspace and tries again. */
gm_status gm_cuda_allocate(unsigned number, size_t bytes, void **memory) {
  gm_device *device = gm_device_numbered(number);
  gm_fault fault = {0};
  if (!allocate(&fault, device, gm_padded(bytes), memory) &&
      fault.error == cudaErrorMemoryAllocation) {
    fault = (gm_fault){0};
    gm_free_workspace(&fault, &device->kept);
    allocate(&fault, device, gm_padded(bytes), memory);
  }
  if (fault.error == cudaSuccess &&
      !GM_CUDA(&fault, gm_kernels_clear_overhang, (char *)*memory + bytes,
               device->kept.stream))
    GM_CUDA(&fault, cudaFree, *memory);
  return gm_status_of(device, fault);
}

gm_status gm_cuda_borrow(unsigned number, size_t bytes, size_t limit,
                         gm_workspace *workspace) {
  gm_device *device = gm_device_numbered(number);
  gm_device_resources *kept = &device->kept;
  gm_fault fault = {0};
  if (kept->workspace_bytes < bytes || kept->workspace_bytes > limit) {
    gm_free_workspace(&fault, kept);
    if (allocate(&fault, device, bytes, (void **)&kept->workspace))
      kept->workspace_bytes = bytes;
  }
  if (!kept->result_buffer)
    GM_CUDA(&fault, cudaMallocHost, (void **)&kept->result_buffer,
            GM_RESULT_BUFFER_BYTES);
  if (fault.error == cudaSuccess)
    *workspace = (gm_workspace){kept->workspace, kept->result_buffer,
                                GM_RESULT_BUFFER_BYTES, number};
  return gm_status_of(device, fault);
}

/* cudaFree waits for the queued work.  A fault in that work lasts, so the next
   call reports it. */
void gm_cuda_return_workspace(gm_workspace workspace) {
  gm_device *device = gm_device_numbered(workspace.device);
  if (device->kept.workspace_bytes > gm_max_idle_bytes(device->attributes))
    gm_free_workspace(&(gm_fault){0}, &device->kept);
}

gm_status gm_cuda_time_link(unsigned number, double *bytes_per_second) {
  gm_device *device = gm_device_numbered(number);
  cudaStream_t stream = device->kept.stream;
  gm_fault fault = {0};
  void *pinned = NULL;
  void *memory = NULL;
  double seconds = INFINITY;
  if (GM_CUDA(&fault, cudaMallocHost, &pinned, LINK_TRIAL_BYTES) &&
      allocate(&fault, device, LINK_TRIAL_BYTES, &memory)) {
    for (size_t k = 0; k < LINK_TRIALS && fault.error == cudaSuccess; k++) {
      const double start = gm_seconds();
      GM_CUDA(&fault, cudaMemcpyAsync, memory, pinned, LINK_TRIAL_BYTES,
              cudaMemcpyHostToDevice, stream);
      GM_CUDA(&fault, cudaStreamSynchronize, stream);
      seconds = fmin(seconds, gm_seconds() - start);
    }
    GM_CUDA(&fault, cudaFree, memory);
  }
  if (pinned)
    GM_CUDA(&fault, cudaFreeHost, pinned);
  *bytes_per_second = LINK_TRIAL_BYTES / seconds;
  return gm_status_of(device, fault);
}
