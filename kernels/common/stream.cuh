// Searches elements as they are read from global memory, without staging them
// in shared memory.  Every load reads an aligned pack of 16 bytes.  The
// reductions and the summaries share these loops.

#pragma once

#include "kernels/common/launch.cuh"
#include "kernels/common/ranking.cuh"
#include "ops/reduce/results.h"

namespace gm {

// The packs that one thread reads: those numbered first, first + stride, ...
// below `end`.  Pack number n is at packs[n * spacing].
struct Stream {
  const uint4 *packs;
  uint32_t first, stride, end, spacing;

  // Calls `take (pack, number)` for each pack.  Several loads are issued before
  // the first is used, to keep the memory busy.  If `backward`, the numbers are
  // mirrored: they start at end - 1 - first and decrease.
  template <bool backward = false, class Take>
  __device__ __forceinline__ void for_each(Take take) const {
    constexpr unsigned batch = tuning::packs_in_flight;
#pragma unroll 1
    for (uint32_t done = first; done < end; done += batch * stride) {
      const auto for_each_number = [&](auto body) {
        unrolled<batch>([&](unsigned k) {
          const uint32_t turn = done + k * stride;
          if (k == 0 || turn < end)
            body(k, backward ? end - 1 - turn : turn);
        });
      };
      uint4 loaded[batch];
      for_each_number([&](unsigned k, uint32_t number) {
        loaded[k] = __ldca(packs + number * spacing);
      });
      for_each_number(
          [&](unsigned k, uint32_t number) { take(loaded[k], number); });
    }
  }
};

// A candidate for each lane of a pack.  The struct is aligned for 16-byte
// stores, except for complex candidates, where that would add padding.
template <class R>
struct alignas(R::complex ? alignof(typename R::Candidate) : pack_bytes) Lanes {
  typename R::Candidate best[R::lanes];
};

// Unless R finds both bounds, `opposite` and `sum` are unused and the compiler
// drops them.
template <class R, bool largest>
__device__ __forceinline__ Lanes<R> search_numbers(Stream stream,
                                                   gm_order order) {
  using Real = RealOf<typename R::Element>;
  BestNumber<Real, largest> best[R::lanes];
  BestNumber<Real, !largest> opposite[R::lanes];
  double sum[R::lanes] = {};
  stream.for_each<true>([&](uint4 pack, uint32_t number) {
    unrolled<R::lanes>([&](unsigned lane) {
      const Real x = real_of(R::lane_of(pack, lane));
      best[lane].offer_earlier(x, number);
      opposite[lane].offer_earlier(x, number);
      sum[lane] += real_of(isnan(x) ? 0 : R::lane_of(pack, lane));
    });
  });
  Lanes<R> found;
  unrolled<R::lanes>([&](unsigned lane) {
    if constexpr (R::both)
      found.best[lane] = {
          {R::Single::rank(best[lane], order),
           R::Single::rank(opposite[lane], gm_order_of_side(order, 1))},
          {sum[lane]}};
    else
      found.best[lane] = R::rank(best[lane], order);
  });
  return found;
}

// The order must satisfy `compares_numbers`.  The candidates' positions are
// pack numbers.
template <class R>
__device__ __forceinline__ Lanes<R> search_numbers(Stream stream,
                                                   gm_order order) {
  return order.flip ? search_numbers<R, true>(stream, order)
                    : search_numbers<R, false>(stream, order);
}

// The winner of the stream's packs.  Pack 0 starts at position `head`.
template <class R>
__device__ __forceinline__ typename R::Candidate
search_packs(Stream stream, uint32_t head, gm_order order) {
  auto best = R::Candidate::none();
  if constexpr (R::real)
    if (compares_numbers(order)) {
      const Lanes<R> lanes = search_numbers<R>(stream, order);
      unrolled<R::lanes>([&](unsigned lane) {
        best.merge(lanes.best[lane].moved(R::lanes, head + lane));
      });
      return best;
    }
  with_method_fixed(order, [&](gm_order order) {
    stream.for_each([&](uint4 pack, uint32_t number) {
      best.offer(R::best_of(pack, head + number * R::lanes, order));
    });
  });
  return best;
}

// The winner of this thread's share of `length` contiguous elements.
template <class R>
__device__ typename R::Candidate search_part(const typename R::Element *first,
                                             uint32_t length, Team team,
                                             gm_order order) {
  const uint32_t head = min(length, (R::lanes - R::skew(first)) % R::lanes);
  const uint32_t packs = (length - head) / R::lanes;
  const uint32_t body = packs * R::lanes;

  const Stream stream{reinterpret_cast<const uint4 *>(first + head),
                      team.lane(), team.size(), packs, 1};
  auto best = search_packs<R>(stream, head, order);

  // The elements before the first whole pack and after the last are read last,
  // when their cache lines have already been loaded.
#pragma unroll 1
  for (uint32_t k = team.lane(); k < length - body; k += team.size()) {
    const uint32_t position = k < head ? k : k + body;
    best.merge(R::rank(first[position], position, order));
  }
  return best;
}

// The team that searches `packs` contiguous packs.  `sides` is 2 when both
// bounds are wanted, and otherwise 1.
inline Team team_for_packs(size_t packs, size_t sides) {
  const auto lanes_for = [&](size_t packs_per_lane) {
    return 2 * (packs - 1) / packs_per_lane / sides;
  };
  return Team::at_most(std::max(
      {std::min(packs / tuning::min_packs_per_lane, tuning::min_column_team),
       std::min<size_t>(lanes_for(tuning::warp_packs_per_lane), warp_threads),
       lanes_for(tuning::block_packs_per_lane)}));
}

} // namespace gm
