// The inner loop of the searches over pairs.  It is the loop of a tiled matrix
// product (GEMM), with the multiply-add replaced by a function of the caller's.
//
// A block takes one panel of the left operand against one panel of the right
// operand, and each thread keeps own_left x own_right of the results in
// registers.  A panel is a fixed number of points, or of a matrix's rows or
// columns.  It is packed beforehand as a series of layers, where a layer holds
// one coordinate of each point, or one k of a product.  Packing also pads and
// converts, so the loop has no edge cases and no conversions.  The layers pass
// through double-buffered shared memory in groups called k-blocks.

#pragma once

#include <cuda_pipeline_primitives.h>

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

  // The position of a thread's kth element within a layer.  Neighbouring
  // threads read neighbouring 16-byte packs, which avoids bank conflicts.
  __device__ static unsigned place(unsigned thread, unsigned k) {
    return (k / lanes * side + thread) * lanes + k % lanes;
  }
  __device__ static unsigned left_place(unsigned k) {
    return place(threadIdx.x % side, k);
  }
  __device__ static unsigned right_place(unsigned k) {
    return place(threadIdx.x / side, k);
  }

  // Calls `body (j, i)` for each of a thread's results[j][i].
  template <class Body> __device__ __forceinline__ static void each(Body body) {
    unrolled<own_right>([&](unsigned j) {
      unrolled<own_left>([&](unsigned i) { body(j, i); });
    });
  }

  // Runs `panels` consecutive left panels against one right panel, updating
  // each result by `result = fold (result, left, right)`.  After each k-block
  // it calls `after (layer)` with the number of that k-block's first layer.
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

// The minimum of two scores.  Both overloads ignore a `score` that is NaN.
__device__ __forceinline__ float lower(float best, float score) {
  return fminf(best, score);
}

// Doubles have no minimum instruction.  This branch compiles to two moves,
// which can issue to different units and take a fifth less time than two
// selects.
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
