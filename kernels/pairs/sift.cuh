// From floors to neighbours.  A warp takes one query, and holds its nearest
// points so far in order, one to a lane.  It searches a part, by the direct
// formula, only if the part's floor is below the worst of those.

#pragma once

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

#include "kernels/pairs/floors.cuh"

namespace gm {

static_assert(GM_FEW_NEIGHBOURS <= warp_threads);

// A point and its distance, or a part's first point and its floor.
template <class Real> struct Entry {
  Bits<Real> key;
  uint32_t point;

  __device__ static Entry none() { return {~Bits<Real>{0}, UINT32_MAX}; }
  __device__ bool operator<(Entry other) const {
    return (key < other.key) | ((key == other.key) & (point < other.point));
  }
  __device__ Entry of_lane(unsigned lane) const {
    return {__shfl_sync(~0u, key, lane), __shfl_sync(~0u, point, lane)};
  }
  __device__ Entry of_lane_before() const {
    return {__shfl_up_sync(~0u, key, 1), __shfl_up_sync(~0u, point, 1)};
  }
};

template <class Real> struct Ladder {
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

  // Each lane brings an entry.  While any that is left beats the worst, this
  // calls `take (lane, how many are left)`, unless that returns false.  It goes
  // roughly from the best, so that few are taken whatever their order.
  template <class Take>
  __device__ __forceinline__ bool drain(E entry, Take take) {
    namespace cg = cooperative_groups;
    const auto warp =
        cg::tiled_partition<warp_threads>(cg::this_thread_block());
    while (const uint32_t left = __ballot_sync(~0u, entry < worst)) {
      const uint32_t rank = entry < worst
                                ? uint32_t(entry.key >> (8 * sizeof(Real) - 32))
                                : UINT32_MAX;
      const uint32_t best = cg::reduce(warp, rank, cg::less<uint32_t>());
      const unsigned chosen = __ffs(__ballot_sync(~0u, rank == best)) - 1;
      if (!take(chosen, __popc(left)))
        return false;
      entry = lane() == chosen ? E::none() : entry;
    }
    return true;
  }
};

// Few queries are also cut into segments of the parts, which give a list each.
template <class Real> struct Sift {
  gm_metric metric;
  Points<Real> points, queries;
  uint32_t k, parts, segments, segment_parts; // the last segment has the rest
  Real *distances; // laid out as queries x k x segments
  double *indices;
  size_t skipped;
};

// Folds these columns, or those of them that there are.  All their loads are
// out at once.
template <unsigned count, bool all_there, class Real, class Fold>
__device__ __forceinline__ Real fold_columns(const Sift<Real> &sift,
                                             uint32_t point, uint32_t query,
                                             uint32_t first, Real sum,
                                             Fold fold) {
  Real x[count], q[count];
  unrolled<count>([&](unsigned k) {
    const bool is_there = all_there || first + k < sift.points.columns;
    x[k] = is_there ? sift.points(point, first + k) : 0;
    q[k] = is_there ? sift.queries(query, first + k) : 0;
  });
  unrolled<count>([&](unsigned k) { sum = fold(sum, x[k], q[k]); });
  return sum;
}

template <class Real>
__device__ __forceinline__ void
search_part(const Sift<Real> &sift, gm_metric metric, uint32_t query,
            uint32_t first, Ladder<Real> &ladder) {
  constexpr unsigned many = tuning::columns_in_flight,
                     few = tuning::last_columns_in_flight;
  const uint32_t point = first + ladder.lane();
  Entry<Real> entry = Entry<Real>::none();
  if (point < sift.points.count)
    entry = with_metric(metric, [&](auto direct) {
      Real distance = 0;
      uint32_t column = 0;
#pragma unroll 1
      for (; column + many <= sift.points.columns; column += many)
        distance = fold_columns<many, true>(sift, point, query, column,
                                            distance, direct);
#pragma unroll 1
      for (; column < sift.points.columns; column += few)
        distance = fold_columns<few, false>(sift, point, query, column,
                                            distance, direct);
      return Entry<Real>{key_of(distance), point};
    });
  ladder.drain(entry, [&](unsigned lane, unsigned) {
    ladder.insert(entry.of_lane(lane));
    return true;
  });
}

// Each lane reads every 32nd floor, and the warp first searches the best part
// of each lane.  Mostly that leaves no second best in the running; if one is,
// the warp reads that lane's floors again.
template <bool rough, class Real, class Floor>
__device__ __forceinline__ void
sift_segment(const Sift<Real> &sift, Floors<Floor> floors, Doubts doubts,
             uint32_t query, uint32_t segment) {
  using E = Entry<Real>;
  const uint32_t length = sift.segment_parts, start = segment * length,
                 end =
                     segment + 1 < sift.segments ? start + length : sift.parts;
  const Floor *row = floors.values + size_t{query} * floors.pitch;
  const float offset = rough ? floors.offsets[query] : 0;
  const auto entry_of = [&](uint32_t part) {
    if constexpr (rough) // only a query with a NaN has one for its offset
      return E{
          key_of(Real(isnan(offset)
                          ? offset
                          : fmaxf(__fadd_rd(__ldg(row + part), offset), 0))),
          part * part_points};
    else
      return E{key_of(__ldg(row + part)), part * part_points};
  };

  Ladder<Real> ladder{sift.k};
  E best = E::none(), second = E::none();
#pragma unroll tuning::floors_in_flight
  for (uint32_t part = start + ladder.lane(); part < end;
       part += warp_threads) {
    const E entry = entry_of(part);
    second = entry.key < best.key     ? best
             : entry.key < second.key ? entry
                                      : second;
    best = entry.key < best.key ? entry : best;
  }

  const uint32_t patience = 2 * sift.k + tuning::spare_visits +
                            length / tuning::parts_per_spare_visit;
  uint32_t visits = 0;
  const auto search = [&](E parts) {
    return ladder.drain(parts, [&](unsigned lane, unsigned left) {
      if (rough && visits >= sift.k && visits + left > patience)
        return false;
      visits++;
      search_part(sift, rough ? GM_SQUARES : sift.metric, query,
                  __shfl_sync(~0u, parts.point, lane), ladder);
      return true;
    });
  };
  const auto search_rest = [&](unsigned lane, unsigned) {
    const uint32_t searched = __shfl_sync(~0u, best.point, lane);
    for (uint32_t first = start + lane; first < end;
         first += warp_threads * warp_threads) {
      const uint32_t part = first + warp_threads * ladder.lane();
      if (!search(part < end && part * part_points != searched ? entry_of(part)
                                                               : E::none()))
        return false;
    }
    return true;
  };
  if (!search(best) || !ladder.drain(second, search_rest))
    return doubts.raise(query);

  if (ladder.lane() < sift.k) {
    const size_t place =
        (size_t{segment} * sift.k + ladder.lane()) * sift.queries.count + query;
    sift.distances[place] = same_bits<Real>(ladder.own.key);
    sift.indices[place] = double(sift.skipped + ladder.own.point + 1);
  }
}

template <class Real, class Floor, bool rough>
__global__ void __launch_bounds__(block_threads, tuning::sift_blocks)
    sift_kernel(const __grid_constant__ Sift<Real> sift, Floors<Floor> floors,
                Doubts doubts) {
  if (!rough && !doubts.any())
    return;
  const uint32_t warps = gridDim.x * (block_threads / warp_threads),
                 queries = sift.queries.count;
#pragma unroll 1
  for (uint32_t number = thread_number() / warp_threads;
       number < queries * sift.segments; number += warps) {
    const uint32_t segment = sift.segments > 1 ? number / queries : 0,
                   query = number - segment * queries;
    // A warp with few parts to read would spend most of its time waiting.
    if (query + warps < queries)
      asm volatile("prefetch.global.L2 [%0];" ::"l"(
          floors.values + size_t{query + warps} * floors.pitch +
          min(Ladder<Real>::lane(), sift.parts - 1)));
    if (rough || doubts.about(query))
      sift_segment<rough>(sift, floors, doubts, query, segment);
  }
}

} // namespace gm
