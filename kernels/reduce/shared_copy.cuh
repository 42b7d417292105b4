// Copies contiguous elements to dynamic shared memory without passing through
// registers.  A copy moves aligned 16-byte packs, so it may overrun each end by
// up to a pack.  Its target must have the same offset within a pack as its
// source.

#pragma once

#include <cuda_pipeline_primitives.h>

#include "kernels/common/ranking.cuh"

namespace gm {

// The first place in shared memory that is aligned as `source` is.
template <class R>
__device__ typename R::Element *
shared_place(const typename R::Element *source) {
  extern __shared__ uint4 shared[];
  return reinterpret_cast<typename R::Element *>(shared) + R::skew(source);
}

// This thread is number `thread` of the `threads` that share the copy.
template <class R>
__device__ void start_copy(typename R::Element *target,
                           const typename R::Element *source, uint32_t elements,
                           unsigned thread, unsigned threads) {
  const unsigned skew = R::skew(source);
  for (uint32_t k = thread * R::lanes; k < skew + elements;
       k += threads * R::lanes)
    __pipeline_memcpy_async(target - skew + k, source - skew + k, pack_bytes);
}

// The whole block must call.
__device__ inline void finish_copies() {
  __pipeline_commit();
  __pipeline_wait_prior(0);
  __syncthreads();
}

} // namespace gm
