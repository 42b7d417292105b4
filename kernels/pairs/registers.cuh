// Finds the single nearest point when there are at most four columns, as in
// k-means.  Lower bounds would save little arithmetic there.  A block streams
// one segment of the points through shared memory, and each thread tries every
// point on a few queries that it keeps in registers.

#pragma once

#include "kernels/pairs/lists.cuh"

namespace gm {

constexpr unsigned held_queries = tuning::held_queries,
                   block_queries = held_queries * block_threads;

template <class Real, unsigned columns>
__global__ void __launch_bounds__(block_threads)
    registers_kernel(const __grid_constant__ Lists<Real> lists) {
  const Points<Real> &points = lists.points, &queries = lists.queries;
  const uint32_t segment = blockIdx.x % lists.segments,
                 first_query =
                     blockIdx.x / lists.segments * block_queries + threadIdx.x;
  const uint32_t start = lists.start(segment) * part_points,
                 end = min(lists.end(segment) * part_points, points.count);
  Real query[held_queries][columns], best[held_queries];
  uint32_t winner[held_queries];
  unrolled<held_queries>([&](unsigned k) {
    unrolled<columns>([&](unsigned c) {
      query[k][c] =
          queries(min(first_query + k * block_threads, queries.count - 1), c);
    });
    best[k] = INFINITY;
    winner[k] = start;
  });
  const auto distance = [&](unsigned k, auto coordinate) {
    Real sum = -0.0; // the compiler can drop an addition of -0, but not of 0
    unrolled<columns>(
        [&](unsigned c) { sum += square(coordinate(c) - query[k][c]); });
    return sum;
  };

  __shared__ __align__(sizeof(uint4)) Real batch[columns][block_threads];
  for (uint32_t first = start; first < end; first += block_threads) {
    __syncthreads();
    unrolled<columns>([&](unsigned c) {
      batch[c][threadIdx.x] =
          first + threadIdx.x < end ? points(first + threadIdx.x, c) : NAN;
    });
    __syncthreads();
#pragma unroll 1
    for (uint32_t group = 0; group < min(block_threads, end - first);
         group += tuning::points_at_once)
      unrolled<held_queries>([&](unsigned k) {
        const Real before = best[k];
        unrolled<tuning::points_at_once>([&](unsigned point) {
          best[k] = lower(best[k], distance(k, [&](unsigned c) {
                            return batch[c][group + point];
                          }));
        });
        winner[k] = best[k] < before ? first + group : winner[k];
      });
  }

  // `winner` is only the start of the group that holds the nearest point, so
  // search on from there.  No point matches if all the distances are NaN.
  unrolled<held_queries>([&](unsigned k) {
    while (winner[k] < end && distance(k, [&](unsigned c) {
                                return points(winner[k], c);
                              }) != best[k])
      winner[k]++;
    if (winner[k] == end)
      best[k] = NAN, winner[k] = start;
    if (first_query + k * block_threads < queries.count)
      lists.write(first_query + k * block_threads, segment, 0,
                  {key_of(best[k]), winner[k]});
  });
}

inline bool suits_registers(const gm_nearest &search) {
  return search.metric == GM_SQUARES &&
         2 * search.out.extent[GM_SLICES] >= block_queries &&
         search.out.extent[GM_ROWS] == 1 && search.points.extent[GM_ROWS] <= 4;
}

template <class Real>
cudaError_t launch_in_registers(const Lists<Real> &lists, cudaStream_t stream) {
  void (*const kernels[])(Lists<Real>) = {
      registers_kernel<Real, 1>, registers_kernel<Real, 2>,
      registers_kernel<Real, 3>, registers_kernel<Real, 4>};
  return launch(kernels[lists.points.columns - 1],
                gm_ceil_div(lists.queries.count, block_queries) *
                    lists.segments,
                0, stream, lists);
}

} // namespace gm
