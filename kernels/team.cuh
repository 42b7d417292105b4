// A team is the threads that share a slice: a power of two of them, from one
// thread to the whole block.

#pragma once

#include "tuning.cuh"

namespace gm {

constexpr unsigned warp_threads = 32;
using tuning::block_threads;

struct Team {
  unsigned log2_size;

  // The largest team that is no larger than `size`.
  static Team at_most(size_t size) {
    Team team{0};
    while (2 * team.size() <= size && team.size() < block_threads)
      team.log2_size++;
    return team;
  }

  __host__ __device__ unsigned size() const { return 1u << log2_size; }
  __host__ __device__ unsigned per_block() const {
    return block_threads >> log2_size;
  }
  __device__ unsigned number() const { return threadIdx.x >> log2_size; }
  __device__ unsigned lane() const { return threadIdx.x & (size() - 1); }

  // Lane 0 gets the best of its team's candidates.  The whole block must call.
  template <class Candidate> __device__ Candidate best(Candidate mine) const {
    for (unsigned apart = min(size(), warp_threads) / 2; apart > 0; apart /= 2)
      mine.merge(exchange(mine, apart));
    if (size() > warp_threads) {
      __shared__ Candidate of_warp[block_threads / warp_threads];
      const unsigned warp = threadIdx.x / warp_threads;
      if (threadIdx.x % warp_threads == 0)
        of_warp[warp] = mine;
      __syncthreads();
      if (lane() == 0)
        for (unsigned other = 1; other < size() / warp_threads; other++)
          mine.merge(of_warp[warp + other]);
    }
    return mine;
  }

  // Deals `slices` out to the block's teams.  Each lane returns its share of a
  // slice from `scan (slice)`, and one hands the best to `emit (slice, best)`.
  // Teams larger than a warp take one slice each at most.
  template <class Candidate, class Scan, class Emit>
  __device__ void reduce_each(unsigned slices, Scan scan, Emit emit) const {
#pragma unroll 1
    for (unsigned first = 0; first < slices; first += per_block()) {
      const unsigned slice = first + number();
      const Candidate winner =
          best(slice < slices ? scan(slice) : Candidate::none());
      if (slice < slices && lane() == 0)
        emit(slice, winner);
    }
  }

private:
  template <class T> __device__ static T exchange(T mine, unsigned apart) {
    uint32_t words[sizeof(T) / sizeof(uint32_t)];
    memcpy(words, &mine, sizeof mine);
#pragma unroll
    for (uint32_t &word : words)
      word = __shfl_xor_sync(~0u, word, apart);
    memcpy(&mine, words, sizeof mine);
    return mine;
  }
};

} // namespace gm
