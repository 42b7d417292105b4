// The inner loop of a search over pairs, which is that of a matrix product.
//
// A block takes a register tile of pairs: one panel of a left operand against
// one of a right operand.  Both are packed beforehand, padded and layer after
// layer, so the loop has no edges and no conversions.  It brings them through
// shared memory a k block of layers at a time, and keeps its results in
// registers.  A layer is one coordinate of the points, or one k of a product.

#pragma once

#include <cuda_pipeline.h>

#include "kernels/common/launch.cuh"

namespace gm {

template <class Real> struct RegisterTile {
  static constexpr unsigned side = 16; // of the block's square of threads
  static constexpr unsigned lanes = sizeof(uint4) / sizeof(Real);
  static constexpr unsigned own_left = 2 * lanes, own_right = 8;
  static constexpr unsigned left = side * own_left, right = side * own_right;
  static constexpr unsigned max_layers =
      tuning::k_block_bytes / sizeof(Real) / (left + right);
  static_assert(side * side == block_threads);

  using Results = Real[own_right][own_left];

  // Where a thread's kth element lies in a layer.  Neighbouring threads have
  // neighbouring packs, and so different banks.
  __device__ static unsigned place(unsigned thread, unsigned k) {
    return (k / lanes * side + thread) * lanes + k % lanes;
  }
  __device__ static unsigned left_place(unsigned k) {
    return place(threadIdx.x % side, k);
  }
  __device__ static unsigned right_place(unsigned k) {
    return place(threadIdx.x / side, k);
  }

  // Calls `body (right, left)` for each of a thread's results.
  template <class Body> __device__ __forceinline__ static void each(Body body) {
    unrolled<own_right>([&](unsigned j) {
      unrolled<own_left>([&](unsigned i) { body(j, i); });
    });
  }

  // Folds `panels` left panels in turn against one right panel, by `result =
  // fold (result, left, right)`.  After each k_block it calls `after (layer)`
  // with the k block's first layer.
  template <int unrolling, class Fold, class After>
  __device__ __forceinline__ static void
  sweep(const Real *lefts, const Real *rights, uint32_t panels, uint32_t depth,
        uint32_t k_block_layers, Results &results, Fold fold, After after) {
    __shared__ KBlock k_blocks[2];
    k_blocks[0].fetch(lefts, rights, min(k_block_layers, depth));
#pragma unroll 1
    for (uint32_t turn = 0, start = 0; panels > 0; turn ^= 1) {
      const uint32_t layers = min(k_block_layers, depth - start);
      const uint32_t next = start + layers < depth ? start + layers : 0;
      panels -= next == 0;
      lefts += layers * left;
      __pipeline_wait_prior(0);
      __syncthreads();
      if (panels > 0)
        k_blocks[turn ^ 1].fetch(lefts, rights + size_t{next} * right,
                                 min(k_block_layers, depth - next));
#pragma unroll unrolling
      for (uint32_t layer = 0; layer < layers; layer++)
        k_blocks[turn].fold_layer(layer, results, fold);
      after(start);
      start = next;
    }
  }

private:
  struct alignas(sizeof(uint4)) Pack {
    Real lane[lanes];
  };

  struct KBlock {
    Pack lefts[max_layers * left / lanes], rights[max_layers * right / lanes];

    __device__ __forceinline__ static void copy(Pack *to, const Real *from,
                                                uint32_t packs) {
#pragma unroll 1
      for (uint32_t k = threadIdx.x; k < packs; k += block_threads)
        __pipeline_memcpy_async(to + k, from + k * lanes, sizeof(Pack));
    }
    __device__ __forceinline__ void
    fetch(const Real *from_left, const Real *from_right, uint32_t layers) {
      copy(lefts, from_left, layers * left / lanes);
      copy(rights, from_right, layers * right / lanes);
      __pipeline_commit();
    }

    template <class Fold>
    __device__ __forceinline__ void fold_layer(uint32_t layer, Results &results,
                                               Fold fold) const {
      Pack a[own_left / lanes], b[own_right / lanes];
      unrolled<own_left / lanes>([&](unsigned k) {
        a[k] = lefts[layer * (left / lanes) + k * side + threadIdx.x % side];
      });
      unrolled<own_right / lanes>([&](unsigned k) {
        b[k] = rights[layer * (right / lanes) + k * side + threadIdx.x / side];
      });
      each([&](unsigned j, unsigned i) {
        results[j][i] = fold(results[j][i], a[i / lanes].lane[i % lanes],
                             b[j / lanes].lane[j % lanes]);
      });
    }
  };
};

// These skip a score that is NaN.
__device__ __forceinline__ float lower(float best, float score) {
  return fminf(best, score);
}

// Doubles have no instruction for a minimum.  A branch becomes two moves, which
// can go to different units, and take a fifth less time than two selections.
__device__ __forceinline__ double lower(double best, double score) {
  asm("{ .reg .pred wins;"
      "  setp.lt.f64 wins, %1, %0;"
      "  @!wins bra done;"
      "  mov.f64 %0, %1;"
      "  done: }"
      : "+d"(best)
      : "d"(score));
  return best;
}

} // namespace gm
