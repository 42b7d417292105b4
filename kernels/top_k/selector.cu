// The threshold is the highest key that will be selected. digit_kernel finds it
// one digit at a time, from a histogram of the keys that share the digits found
// so far. tally_kernel then counts each block's keys up to the threshold, and
// gather_kernel writes out their positions in order.  In all three, a block
// takes a contiguous range of the keys, and a thread loads a few at a time.

#include "kernels/top_k/selector.cuh"

#include "base/element_types.h"
#include "kernels/common/launch.cuh"

namespace gm {
namespace {

constexpr int digit_bits = 11;
constexpr unsigned bins = 1 << digit_bits, own_bins = bins / block_threads;
constexpr unsigned own_keys = tuning::select_keys;
constexpr unsigned round_keys = block_threads * own_keys;

// How many keys are below the threshold, and how many equal it.
struct Tally {
  uint32_t below, equal;

  __device__ Tally operator+(Tally other) const {
    return {below + other.below, equal + other.equal};
  }
};

// The state that passes between the kernels.  It is zeroed before the first.
struct Progress {
  gm_int128 threshold; // the digits that have been found so far
  uint32_t below;      // how many keys are lower in those digits
  uint32_t blocks_done;
  uint32_t histogram[bins];
  Tally of_block[tuning::select_max_blocks];
};

template <class Key> struct Selection {
  const Key *keys;
  uint32_t count, wanted, block_keys;
  Progress *progress;

  __device__ uint32_t begin() const { return blockIdx.x * block_keys; }
  __device__ uint32_t end() const { return min(begin() + block_keys, count); }

  // Calls `visit (key)` for this thread's share of the block's keys.
  template <class Visit> __device__ void for_each_key(Visit visit) const {
#pragma unroll 1
    for (uint32_t first = begin() + threadIdx.x; first < end();
         first += round_keys) {
      Key loaded[own_keys];
      unrolled<own_keys>([&](unsigned k) {
        loaded[k] = keys[min(first + k * block_threads, count - 1)];
      });
      unrolled<own_keys>([&](unsigned k) {
        if (first + k * block_threads < end())
          visit(loaded[k]);
      });
    }
  }
};

// An exclusive prefix sum over the block, which also stores the total in `all`.
// Every thread of the block must call it.
__device__ Tally sum_before(Tally mine, Tally *all) {
  __shared__ Tally of_warp[block_threads / warp_threads];
  const unsigned warp = threadIdx.x / warp_threads,
                 lane = threadIdx.x % warp_threads;
  Tally before{};
  for (unsigned apart = 1; apart < warp_threads; apart *= 2) {
    const Tally other = exchange(mine, apart);
    before = lane & apart ? before + other : before;
    mine = mine + other;
  }
  if (lane == 0)
    of_warp[warp] = mine;
  __syncthreads();
  *all = {};
  unrolled<block_threads / warp_threads>([&](unsigned k) {
    before = k == warp ? before + *all : before;
    *all = *all + of_warp[k];
  });
  __syncthreads();
  return before;
}

// Finds the bin that holds the threshold, which gives its next digit, and
// clears the histogram for the digit after that.
__device__ void choose_digit(Progress *progress, uint32_t wanted, int shift) {
  uint32_t *mine = progress->histogram + threadIdx.x * own_bins;
  uint32_t counts[own_bins], sum = 0;
  unrolled<own_bins>([&](unsigned k) { sum += counts[k] = __ldcg(mine + k); });
  unrolled<own_bins>([&](unsigned k) { mine[k] = 0; });
  uint32_t below = progress->below;
  Tally all;
  below += sum_before({sum, 0}, &all).below;
  unrolled<own_bins>([&](unsigned k) {
    if (below < wanted && below + counts[k] >= wanted) {
      progress->threshold |= gm_int128{threadIdx.x * own_bins + k} << shift;
      progress->below = below;
      progress->blocks_done = 0;
    }
    below += counts[k];
  });
}

// Finds the digit of the threshold that has `bits` bits, from bit `shift` up.
template <class Key>
__global__ void __launch_bounds__(block_threads)
    digit_kernel(Selection<Key> selection, int shift, int bits) {
  await_earlier_kernels();
  __shared__ uint32_t histogram[bins];
  Progress *progress = selection.progress;
  const Key threshold = Key(progress->threshold);
  for (unsigned bin = threadIdx.x; bin < bins; bin += block_threads)
    histogram[bin] = 0;
  __syncthreads();
  selection.for_each_key([&](Key key) {
    if (const Key digit = (key ^ threshold) >> shift; digit >> bits == 0)
      atomicAdd(&histogram[uint32_t(digit)], 1);
  });
  __syncthreads();
  for (unsigned bin = threadIdx.x; bin < bins; bin += block_threads)
    if (histogram[bin] > 0)
      atomicAdd(&progress->histogram[bin], histogram[bin]);

  // The block that finishes last has the whole histogram.
  __threadfence();
  __syncthreads();
  if (__syncthreads_or(threadIdx.x == 0 &&
                       atomicAdd(&progress->blocks_done, 1) + 1 == gridDim.x)) {
    __threadfence();
    choose_digit(progress, selection.wanted, shift);
  }
}

template <class Key>
__global__ void __launch_bounds__(block_threads)
    tally_kernel(Selection<Key> selection) {
  await_earlier_kernels();
  const Key threshold = Key(selection.progress->threshold);
  Tally mine{}, all;
  selection.for_each_key([&](Key key) {
    mine = mine + Tally{key < threshold, key == threshold};
  });
  sum_before(mine, &all);
  if (threadIdx.x == 0)
    selection.progress->of_block[blockIdx.x] = all;
}

template <class Key>
__global__ void __launch_bounds__(block_threads)
    gather_kernel(Selection<Key> selection, uint32_t *places) {
  await_earlier_kernels();
  const Progress *progress = selection.progress;
  const Key threshold = Key(progress->threshold);
  const uint32_t equals_wanted = selection.wanted - progress->below;
  Tally mine{}, passed, round;
  for (unsigned block = threadIdx.x; block < blockIdx.x; block += block_threads)
    mine = mine + progress->of_block[block];
  sum_before(mine, &passed);

#pragma unroll 1
  for (uint32_t start = selection.begin(); start < selection.end();
       start += round_keys) {
    const uint32_t first = start + threadIdx.x * own_keys;
    Tally of_key[own_keys];
    mine = {};
    unrolled<own_keys>([&](unsigned k) {
      const Key key = selection.keys[min(first + k, selection.count - 1)];
      of_key[k] = first + k < selection.count
                      ? Tally{key < threshold, key == threshold}
                      : Tally{};
      mine = mine + of_key[k];
    });
    Tally before = passed + sum_before(mine, &round);
    passed = passed + round;
    unrolled<own_keys>([&](unsigned k) {
      if (of_key[k].below || (of_key[k].equal && before.equal < equals_wanted))
        places[before.below + min(before.equal, equals_wanted)] = first + k;
      before = before + of_key[k];
    });
  }
}

} // namespace

Selector::Selector(size_t count, size_t key_bytes, gm_arena *arena)
    : list(gm_arena_alloc(arena, count * key_bytes)),
      progress(take<Progress>(arena, count > 0)) {}

template <class Key>
cudaError_t Selector::select(uint32_t count, int bits, uint32_t wanted,
                             uint32_t *places, cudaStream_t stream) const {
  const size_t block_keys =
      gm_ceil_div(count, round_keys * tuning::select_max_blocks) * round_keys;
  const size_t blocks = gm_ceil_div(count, block_keys);
  const Selection<Key> selection{keys<Key>(), count, wanted,
                                 uint32_t(block_keys),
                                 static_cast<Progress *>(progress)};
  GM_CUDA_TRY(cudaMemsetAsync(progress, 0, sizeof(Progress), stream));
  for (; bits > 0; bits -= digit_bits)
    GM_CUDA_TRY(launch_early(digit_kernel<Key>, blocks, 0, stream, selection,
                             std::max(bits - digit_bits, 0),
                             std::min(bits, digit_bits)));
  GM_CUDA_TRY(launch_early(tally_kernel<Key>, blocks, 0, stream, selection));
  return launch_early(gather_kernel<Key>, blocks, 0, stream, selection, places);
}

#define GM_INSTANCE(Key)                                                       \
  template cudaError_t Selector::select<Key>(uint32_t, int, uint32_t,          \
                                             uint32_t *, cudaStream_t) const;
GM_INSTANCE(uint32_t)
GM_INSTANCE(uint64_t)
GM_INSTANCE(gm_int128)

} // namespace gm
