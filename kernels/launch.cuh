// Launching a kernel, with its status returned.

#pragma once

#include <algorithm>

#include "kernels.h"
#include "team.cuh"

namespace gm {

// A kernel must ask for shared memory past 48 KiB.
template <class... Arguments>
cudaError_t launch(void (*kernel)(Arguments...), size_t blocks,
                   size_t shared_bytes, cudaStream_t stream,
                   Arguments... arguments) {
  if (shared_bytes >= 48 << 10)
    if (const cudaError_t error = cudaFuncSetAttribute(
            kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
            int(shared_bytes)))
      return error;
  const cudaLaunchConfig_t config{unsigned(blocks), block_threads, shared_bytes,
                                  stream,           nullptr,       0};
  return cudaLaunchKernelEx(&config, kernel, arguments...);
}

} // namespace gm
