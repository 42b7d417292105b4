// Launches kernels and returns their status.  Every block has `block_threads`
// threads.  The small helpers that all kernel files share are here too.

#pragma once

#include "kernels/common/entry.h"
#include "kernels/common/team.cuh"

// Returns the error from the calling function if a CUDA call fails.
#define GM_CUDA_TRY(...)                                                       \
  do {                                                                         \
    if (const cudaError_t step_error = (__VA_ARGS__))                          \
      return step_error;                                                       \
  } while (0)

// Refuses work that the kernels' 32-bit positions could not cover.
#define GM_CHECK_LIMIT(...)                                                    \
  GM_CUDA_TRY((__VA_ARGS__) ? cudaSuccess : cudaErrorInvalidValue)

// Before compute capability 7.0, a parameter is copied if its address is taken.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 700
#undef __grid_constant__
#define __grid_constant__
#endif

namespace gm {

// The unit in which the caches read and write device memory.
constexpr size_t sector_bytes = 32;

template <unsigned count, class Body>
__device__ __forceinline__ void unrolled(Body body) {
#pragma unroll
  for (unsigned k = 0; k < count; k++)
    body(k);
}

// Returns `shared`, an address in shared memory.  The compiler cannot see how
// the result was computed, so it does not compute it again at each use.
template <class T> __device__ __forceinline__ T *kept_in_register(T *shared) {
  uint32_t address = uint32_t(__cvta_generic_to_shared(shared));
  asm volatile("" : "+r"(address));
  return static_cast<T *>(__cvta_shared_to_generic(address));
}

template <class T> T *take(gm_arena *arena, size_t count) {
  return static_cast<T *>(gm_arena_alloc(arena, count * sizeof(T)));
}

inline size_t blocks_for(size_t threads) {
  return gm_ceil_div(threads, block_threads);
}

__device__ inline size_t thread_number() {
  return size_t{blockIdx.x} * block_threads + threadIdx.x;
}

// A kernel must opt in to over 48 KiB of shared memory.  That limit includes
// static arrays, so a launch opts in once its dynamic shared memory exceeds
// this lower figure.
constexpr size_t default_shared_bytes = 32 << 10;

// The most that a block can opt in to on the current device.
inline size_t max_shared_bytes() {
  int device = 0, bytes = 0;
  cudaGetDevice(&device);
  cudaDeviceGetAttribute(&bytes, cudaDevAttrMaxSharedMemoryPerBlockOptin,
                         device);
  return bytes;
}

template <bool early = false, class... Parameters, class... Arguments>
cudaError_t launch(void (*kernel)(Parameters...), size_t blocks,
                   size_t shared_bytes, cudaStream_t stream,
                   Arguments... arguments) {
  GM_CHECK_LIMIT(blocks <= INT32_MAX);
  if (shared_bytes > default_shared_bytes)
    GM_CUDA_TRY(cudaFuncSetAttribute(
        kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
        int(shared_bytes)));
  cudaLaunchAttribute overlap{};
  overlap.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  overlap.val.programmaticStreamSerializationAllowed = 1;
  const cudaLaunchConfig_t config{unsigned(blocks), block_threads, shared_bytes,
                                  stream,           &overlap,      early};
  return cudaLaunchKernelEx(&config, kernel, arguments...);
}

// From compute capability 9.0 a kernel can start while the one before it ends
// (programmatic dependent launch), which saves about 2 us.  Every kernel given
// to launch_early must call this first, and must not use __ldg, which the
// compiler is free to move ahead of the wait.
__device__ inline void await_earlier_kernels() {
#if __CUDA_ARCH__ >= 900
  cudaTriggerProgrammaticLaunchCompletion();
  cudaGridDependencySynchronize();
#endif
}

// Code compiled for an older device lacks the wait, yet may run on a newer
// device.  So a build that includes any such code uses ordinary launches.
template <class... Arguments> cudaError_t launch_early(Arguments... arguments) {
  return launch<tuning::oldest_arch >= 900>(arguments...);
}

} // namespace gm
