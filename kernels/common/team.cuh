// Reductions and scans over a team, which is the threads of a block that share
// a slice.  A team's size is a power of two, from one thread to the whole
// block.  A thread's lane is its number within the team.

#pragma once

#include "kernels/common/tuning.cuh"

namespace gm {

constexpr unsigned log2_warp_threads = 5;
constexpr unsigned warp_threads = 1 << log2_warp_threads;
using tuning::block_threads;

// The scan operator: the better of the winner so far and the next candidate.  A
// tie goes to the one at the lower position, in either direction of the scan.
template <bool backward, class Candidate>
__device__ Candidate join(Candidate passed, Candidate next) {
  Candidate earlier = backward ? next : passed;
  earlier.offer(backward ? passed : next);
  return earlier;
}

// Applies a 32-bit warp shuffle to each word of a larger value.
template <class T, class Shuffle>
__device__ T by_words(T mine, Shuffle shuffle) {
  uint32_t words[sizeof(T) / sizeof(uint32_t)];
  memcpy(words, &mine, sizeof mine);
#pragma unroll
  for (uint32_t &word : words)
    word = shuffle(word);
  memcpy(&mine, words, sizeof mine);
  return mine;
}

template <class T> __device__ T exchange(T mine, unsigned distance) {
  return by_words(mine, [=](uint32_t word) {
    return __shfl_xor_sync(~0u, word, distance);
  });
}

template <class T> __device__ T read_lane(T mine, unsigned thread) {
  return by_words(
      mine, [=](uint32_t word) { return __shfl_sync(~0u, word, thread); });
}

template <class Candidate> struct Scanned { Candidate before, all; };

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

  // Lane 0 gets its team's candidates merged into one: the best, or for totals
  // the sum.  The whole block must call.  With `within_warp`, which promises a
  // team no larger than a warp, it takes no shared memory.
  template <bool within_warp = false, class Candidate>
  __device__ Candidate reduce(Candidate mine) const {
    for (unsigned distance = min(size(), warp_threads) / 2; distance > 0;
         distance /= 2)
      mine.merge(exchange(mine, distance));
    if constexpr (!within_warp)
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

  // Distributes `slices` among the block's teams.  In each thread, `search
  // (slice)` returns the winner of that thread's share.  Lane 0 then passes the
  // team's winner to `emit (slice, winner)`.  A team larger than a warp must
  // get at most one slice.
  template <class Candidate, bool within_warp = false, class Search, class Emit>
  __device__ void reduce_each(unsigned slices, Search search, Emit emit) const {
#pragma unroll 1
    for (unsigned first = 0; first < slices; first += per_block()) {
      const unsigned slice = first + number();
      const Candidate winner = reduce<within_warp>(
          slice < slices ? search(slice) : Candidate::none());
      if (slice < slices && lane() == 0)
        emit(slice, winner);
    }
  }

  // Like `best`, but every lane gets the result.
  template <class Candidate>
  __device__ Candidate best_for_all(Candidate mine) const {
    for (unsigned distance = min(size(), warp_threads) / 2; distance > 0;
         distance /= 2)
      mine.merge(exchange(mine, distance));
    if (size() > warp_threads)
      for_each_warp(mine, [&](Candidate other, int) { mine.merge(other); });
    return mine;
  }

  // An exclusive scan.  Returns the best of the lanes before this one, or if
  // `backward` after it, and the best of the whole team.  Positions must rise
  // with the lanes, so that keys alone decide.  The whole block must call.
  template <bool backward, class Candidate>
  __device__ Scanned<Candidate> scan(Candidate mine) const {
    const auto back = [](unsigned places) {
      return backward ? threadIdx.x + places : threadIdx.x - places;
    };
    const unsigned lanes = min(size(), warp_threads);
    const unsigned turn = (backward ? ~threadIdx.x : threadIdx.x) & (lanes - 1);
    if (lanes == 1)
      return {Candidate::none(), mine};
    // A lane with no partner reads its own candidate, which changes nothing.
    for (unsigned distance = 1; distance < lanes; distance *= 2)
      mine = join<backward>(
          read_lane(mine, back(distance <= turn ? distance : 0)), mine);
    const Candidate previous = read_lane(mine, back(1));
    Scanned<Candidate> found{turn > 0 ? previous : Candidate::none(),
                             read_lane(mine, back(turn - (lanes - 1)))};
    if (size() > warp_threads) {
      Candidate all = Candidate::none(), before = all;
      for_each_warp<backward>(found.all, [&](Candidate other, int distance) {
        before = distance == 0 ? all : before;
        all = join<backward>(all, other);
      });
      found = {join<backward>(before, found.before), all};
    }
    return found;
  }

private:
  // Calls `visit (candidate, distance)` for each of the team's warps, where
  // `distance` is that warp's number minus the calling warp's.
  template <bool backward = false, class Candidate, class Visit>
  __device__ void for_each_warp(Candidate of_mine, Visit visit) const {
    __shared__ Candidate of_warp[block_threads / warp_threads];
    const unsigned mine = threadIdx.x / warp_threads;
    const unsigned warps = size() / warp_threads;
    if (threadIdx.x % warp_threads == 0)
      of_warp[mine] = of_mine;
    __syncthreads();
#pragma unroll 2
    for (unsigned k = 0; k < warps; k++) {
      const unsigned other = number() * warps + (backward ? warps - 1 - k : k);
      visit(of_warp[other], int(other - mine));
    }
    __syncthreads();
  }
};

// A team for views with many slices side by side.  Its threads lie far apart in
// the block, so that a warp still reads across neighbouring slices.
struct SpreadTeam : private Team {
  using Team::per_block;
  using Team::size;

  __device__ explicit SpreadTeam(Team team) : Team(team) {}

  __device__ unsigned number() const { return threadIdx.x & (per_block() - 1); }
  __device__ unsigned lane() const {
    return (threadIdx.x << log2_size) / block_threads;
  }

  // See Team::scan.
  template <bool backward, class Candidate>
  __device__ Scanned<Candidate> scan(Candidate mine) const {
    static_assert(!backward, "only running minima have spread teams");
    Scanned<Candidate> found{Candidate::none(), Candidate::none()};
    if (size() == 1)
      return {found.before, mine};
    __shared__ Candidate of_thread[block_threads];
    of_thread[threadIdx.x] = mine;
    __syncthreads();
#pragma unroll 2
    for (unsigned k = number(); k < block_threads; k += per_block()) {
      found.before = k == threadIdx.x ? found.all : found.before;
      found.all.offer(of_thread[k]);
    }
    __syncthreads();
    return found;
  }
};

} // namespace gm
