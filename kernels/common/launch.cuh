// Launching a kernel, with its status returned.

#pragma once

#include <algorithm>

#include "kernels/common/entry.h"
#include "kernels/common/team.cuh"

// Returns from the caller if a step fails.
#define GM_CUDA_TRY(...)                                                       \
  do {                                                                         \
    if (const cudaError_t step_error = (__VA_ARGS__))                          \
      return step_error;                                                       \
  } while (0)

// Refuses work that the kernels' 32-bit positions could not cover.
#define GM_CHECK_LIMIT(...)                                                    \
  GM_CUDA_TRY((__VA_ARGS__) ? cudaSuccess : cudaErrorInvalidValue)

namespace gm {

template <unsigned count, class Body>
__device__ __forceinline__ void unrolled(Body body) {
#pragma unroll
  for (unsigned k = 0; k < count; k++)
    body(k);
}

template <class T> T *take(gm_arena *arena, size_t count) {
  return static_cast<T *>(gm_take(arena, count * sizeof(T)));
}

inline size_t blocks_for(size_t threads) {
  return gm_ceil_div(threads, block_threads);
}

__device__ inline size_t thread_number() {
  return size_t{blockIdx.x} * block_threads + threadIdx.x;
}

// Any device gives a kernel 48 KiB of shared memory without asking, and 64 if
// it asks.  That includes its fixed arrays, for which this leaves room.  Only
// the wide interpreter wants over 64, and only if the device has it.
constexpr size_t unasked_shared_bytes = 32 << 10;

template <bool early = false, class... Parameters, class... Arguments>
cudaError_t launch(void (*kernel)(Parameters...), size_t blocks,
                   size_t shared_bytes, cudaStream_t stream,
                   Arguments... arguments) {
  GM_CHECK_LIMIT(blocks <= INT32_MAX);
  if (shared_bytes > unasked_shared_bytes)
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

// From compute capability 9.0 a kernel can start while the one before it ends,
// which saves about 2 us.  Every kernel for launch_early must begin with this,
// and must not use __ldg, which the compiler is free to move ahead of it.
__device__ inline void await_earlier_kernels() {
#if __CUDA_ARCH__ >= 900
  cudaTriggerProgrammaticLaunchCompletion();
  cudaGridDependencySynchronize();
#endif
}

// Code for an older device does not wait, and may run on a newer one.  So a
// build that has any such code launches in the plain way.
template <class... Arguments> cudaError_t launch_early(Arguments... arguments) {
  return launch<std::min({__CUDA_ARCH_LIST__}) >= 900>(arguments...);
}

} // namespace gm
