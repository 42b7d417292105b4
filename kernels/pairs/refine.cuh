// Finds the nearest neighbours, given a lower bound for each part of 32 points.
// Each warp of a block takes one query and one segment of the points at a time,
// and keeps the nearest points so far in sorted order, one in each lane.  It
// computes a part's distances, one in each lane, only if the part's lower bound
// is below the kth distance so far.

#pragma once

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

#include "kernels/pairs/lists.cuh"
#include "kernels/pairs/lower_bounds.cuh"

namespace gm {

static_assert(GM_FEW_NEIGHBOURS <= warp_threads);

// A warp's best entries so far.  Lane r holds the entry of rank r in `own`, and
// every lane holds the kth best in `worst`.
template <class Real> struct WarpQueue {
  using E = Entry<Real>;

  uint32_t k;
  E own = E::none(), worst = E::none();

  __device__ static unsigned lane() { return threadIdx.x % warp_threads; }

  __device__ void insert(E fresh) {
    const E before = own.of_lane_before();
    if (fresh < own)
      own = lane() > 0 && fresh < before ? before : fresh;
    worst = own.of_lane(k - 1);
  }

  // Each lane passes in one entry.  While any remaining entry beats `worst`,
  // this picks one and calls `take (its lane, how many remain)`.  It stops and
  // returns false if `take` does.  Entries are picked best first, judged by the
  // top 32 bits of their keys, so that few are taken whatever their order in
  // the warp.
  template <class Take>
  __device__ __forceinline__ bool drain(E entry, Take take) {
    namespace cg = cooperative_groups;
    const auto warp =
        cg::tiled_partition<warp_threads>(cg::this_thread_block());
    while (const uint32_t remaining = __ballot_sync(~0u, entry < worst)) {
      const uint32_t rank = entry < worst
                                ? uint32_t(entry.key >> (8 * sizeof(Real) - 32))
                                : UINT32_MAX;
      const uint32_t best = cg::reduce(warp, rank, cg::less<uint32_t>());
      const unsigned chosen = __ffs(__ballot_sync(~0u, rank == best)) - 1;
      if (!take(chosen, __popc(remaining)))
        return false;
      entry = lane() == chosen ? E::none() : entry;
    }
    return true;
  }
};

// Adds `count` columns from `first` to each lane's distance, ignoring any past
// the last column.  All the loads are issued before the first is used.  Each
// lane loads one of the query's coordinates, which leaves the registers to the
// point's.
template <unsigned count, bool all_there, class Real, class Fold>
__device__ __forceinline__ Real fold_columns(const Lists<Real> &lists,
                                             uint32_t point, uint32_t query,
                                             uint32_t first, Real sum,
                                             Fold fold) {
  const auto coordinate = [&](const Points<Real> &of, uint32_t number,
                              uint32_t k) {
    return all_there || first + k < of.columns ? of(number, first + k) : 0;
  };
  const Real q = coordinate(lists.queries, query, threadIdx.x % count);
  Real x[count];
  unrolled<count>(
      [&](unsigned k) { x[k] = coordinate(lists.points, point, k); });
  unrolled<count>(
      [&](unsigned k) { sum = fold(sum, x[k], __shfl_sync(~0u, q, k)); });
  return sum;
}

template <class Real>
__device__ __forceinline__ void
search_part(const Lists<Real> &lists, gm_metric metric, uint32_t query,
            uint32_t first, WarpQueue<Real> &queue) {
  constexpr unsigned many = tuning::columns_in_flight<Real>,
                     few = tuning::last_columns_in_flight;
  const uint32_t point = min(first + queue.lane(), lists.points.count - 1);
  const Real distance = with_metric(metric, [&](auto direct) {
    Real sum = 0;
    uint32_t column = 0;
#pragma unroll 1
    for (; column + many <= lists.points.columns; column += many)
      sum = fold_columns<many, true>(lists, point, query, column, sum, direct);
#pragma unroll 1
    for (; column < lists.points.columns; column += few)
      sum = fold_columns<few, false>(lists, point, query, column, sum, direct);
    return sum;
  });
  const Entry<Real> entry = point == first + queue.lane()
                                ? Entry<Real>{key_of(distance), point}
                                : Entry<Real>::none();
  queue.drain(entry, [&](unsigned lane, unsigned) {
    queue.insert(entry.of_lane(lane));
    return true;
  });
}

// Each lane reads every 32nd lower bound and keeps its two lowest.  The warp
// first searches the best part of each lane, which usually rules out every
// lane's second best.  If a lane's second best survives, the whole warp goes
// through that lane's lower bounds again.
template <bool approximate, class Real, class LowerBound>
__device__ __forceinline__ void
refine_segment(const Lists<Real> &lists, LowerBounds<LowerBound> lower_bounds,
               Fallback fallback, uint32_t query, uint32_t segment) {
  using E = Entry<Real>;
  const uint32_t start = lists.start(segment), end = lists.end(segment);
  const LowerBound *row =
      lower_bounds.values + size_t{query} * lower_bounds.pitch;
  const float offset = approximate ? lower_bounds.offsets[query] : 0;
  const auto entry_of = [&](uint32_t part) {
    LowerBound lower_bound = __ldg(row + part);
    if constexpr (approximate) {
      // The offset is NaN only if the query has a NaN.  Any other bound is
      // clamped to +0, since the sign bit would give even -0 too high a key.
      const float sum = __fadd_rd(lower_bound, offset);
      lower_bound = isnan(offset) ? offset : sum > 0 ? sum : 0;
    }
    return E{key_of(Real(lower_bound)), part * part_points};
  };

  WarpQueue<Real> queue{lists.k};
  E best = E::none(), second = E::none();
#pragma unroll tuning::lower_bounds_in_flight
  for (uint32_t part = start + queue.lane(); part < end; part += warp_threads) {
    const E entry = entry_of(part);
    second = entry.key < best.key     ? best
             : entry.key < second.key ? entry
                                      : second;
    best = entry.key < best.key ? entry : best;
  }

  const uint32_t max_visits = 2 * lists.k + tuning::extra_visits +
                              (end - start) / tuning::parts_per_extra_visit;
  uint32_t visits = 0;
  // Searches each lane's part in `parts`, unless it is ruled out.  Returns
  // false if approximate bounds leave too many parts to search, counting those
  // in `others` that come next.  The query's panel then falls back to exact
  // bounds.
  const auto search = [&](E parts, E others) {
    return queue.drain(parts, [&](unsigned lane, unsigned remaining) {
      if (approximate && visits >= lists.k &&
          visits + remaining +
                  __popc(__ballot_sync(~0u, others < queue.worst)) >
              max_visits)
        return false;
      visits++;
      search_part(lists, approximate ? GM_SQUARES : lists.metric, query,
                  __shfl_sync(~0u, parts.point, lane), queue);
      return true;
    });
  };
  const auto search_rest = [&](unsigned lane, unsigned) {
    const uint32_t searched = __shfl_sync(~0u, best.point, lane);
    for (uint32_t first = start + lane; first < end;
         first += warp_threads * warp_threads) {
      const uint32_t part = first + warp_threads * queue.lane();
      if (!search(part < end && part * part_points != searched ? entry_of(part)
                                                               : E::none(),
                  E::none()))
        return false;
    }
    return true;
  };
  if (!search(best, second) || !queue.drain(second, search_rest))
    return fallback.mark(query);

  if (queue.lane() < lists.k)
    lists.write(query, segment, queue.lane(), queue.own);
}

template <class Real, class LowerBound, bool approximate>
__global__ void __launch_bounds__(block_threads, tuning::refine_blocks)
    refine_kernel(const __grid_constant__ Lists<Real> lists,
                  LowerBounds<LowerBound> lower_bounds, Fallback fallback) {
  if (!approximate && !fallback.any())
    return;
  const uint32_t warps = gridDim.x * (block_threads / warp_threads),
                 queries = lists.queries.count;
#pragma unroll 1
  for (uint32_t number = thread_number() / warp_threads;
       number < queries * lists.segments; number += warps) {
    const uint32_t segment = lists.segments > 1 ? number / queries : 0,
                   query = number - segment * queries;
    if (approximate || fallback.is_marked(query))
      refine_segment<approximate>(lists, lower_bounds, fallback, query,
                                  segment);
  }
}

} // namespace gm
