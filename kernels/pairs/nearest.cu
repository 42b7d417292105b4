// The entry point of the nearest-neighbour search, which picks one of three
// methods.  It stores all the distances and takes their top k (this file),
// keeps the queries in registers (registers.cuh), or searches only the points
// that lower bounds do not rule out (refine.cuh).

#include "kernels/pairs/refine.cuh"
#include "kernels/pairs/registers.cuh"
#include "kernels/top_k/top_k.h"

namespace gm {
namespace {

// These limits let the kernels number warps and coordinates in 32 bits.
constexpr size_t max_points = size_t{1} << 30, max_queries = size_t{1} << 26,
                 max_columns = size_t{1} << 31;

cudaError_t rank(const gm_view &distances, const gm_view &out, size_t skipped,
                 gm_arena *workspace, cudaStream_t stream) {
  const gm_top_k top_k{
      gm_order_for({out.element_type, true, false, false, GM_METHOD_AUTO}),
      distances, out, skipped};
  return gm_kernels_top_k(&top_k, workspace, stream);
}

// A block takes consecutive points and one group of queries.  A thread computes
// the distances from one of the points to each query of the group.
template <class Real, class Fold, unsigned group>
__global__ void __launch_bounds__(block_threads)
    distances_kernel(Points<Real> points, Points<Real> queries, Real *out) {
  const uint32_t groups = (queries.count + group - 1) / group;
  const uint32_t first = blockIdx.x % groups * group,
                 point = blockIdx.x / groups * block_threads + threadIdx.x;
  if (point >= points.count)
    return;
  Real distances[group] = {};
#pragma unroll 4
  for (uint32_t column = 0; column < points.columns; column++) {
    const Real x = points(point, column);
    unrolled<group>([&](unsigned k) {
      distances[k] = Fold{}(distances[k], x,
                            queries(min(first + k, queries.count - 1), column));
    });
  }
  unrolled<group>([&](unsigned k) {
    if (first + k < queries.count)
      out[size_t{first + k} * points.count + point] =
          same_bits<Real>(key_of(distances[k]));
  });
}

// Stores all of the tile's distances and takes their top k.  This suits few
// queries or many neighbours.
template <class Real>
cudaError_t find_by_storing(const gm_nearest &search, gm_arena *workspace,
                            cudaStream_t stream) {
  const Points<Real> points(search.points), queries(search.queries);
  const gm_view distances =
      gm_arena_alloc_view(workspace, search.out.element_type,
                          {1, points.count, queries.count}, false);
  if (!gm_only_measures(workspace))
    GM_CUDA_TRY(with_metric(search.metric, [&](auto direct) {
      using Fold = decltype(direct);
      constexpr unsigned group = tuning::stored_queries_at_once;
      return launch(
          queries.count == 1 ? distances_kernel<Real, Fold, 1>
                             : distances_kernel<Real, Fold, group>,
          blocks_for(points.count) * gm_ceil_div(queries.count, group), 0,
          stream, points, queries, static_cast<Real *>(distances.data));
    }));
  return rank(distances, gm_slices_as_pages(&search.out), search.skipped,
              workspace, stream);
}

// Merging the segments' lists leaves positions in those lists as the indices.
// A thread replaces one position with the index of the point that is listed
// there.
__global__ void look_up_kernel(gm_view out, gm_view lists) {
  const size_t place = thread_number(), queries = out.extent[GM_SLICES];
  if (place < queries * out.extent[GM_ROWS])
    out.indices[place] =
        lists.indices[(size_t(out.indices[place]) - 1) * queries +
                      place % queries];
}

template <class Real>
cudaError_t launch_refining(const LowerBoundFinder<Real> &finder,
                            const Lists<Real> &lists, cudaStream_t stream) {
  const size_t blocks = gm_min(
      blocks_for(size_t{lists.queries.count} * lists.segments * warp_threads),
      tuning::refine_max_blocks);
  if (finder.can_be_approximate()) {
    LowerBounds<float> lower_bounds;
    GM_CUDA_TRY(finder.find_approximate(lower_bounds, stream));
    GM_CUDA_TRY(launch(refine_kernel<Real, float, true>, blocks, 0, stream,
                       lists, lower_bounds, finder.fallback()));
  }
  LowerBounds<Real> lower_bounds;
  GM_CUDA_TRY(finder.find_exact(lower_bounds, stream));
  return launch(refine_kernel<Real, Real, false>, blocks, 0, stream, lists,
                lower_bounds, finder.fallback());
}

// Calls `launch_lists (Lists)` to fill a list of neighbours for each segment of
// the points, and then merges the lists with top-k.
template <class Real, class Launch>
cudaError_t find_in_segments(const gm_nearest &search, size_t wanted_segments,
                             size_t min_parts, Launch launch_lists,
                             gm_arena *workspace, cudaStream_t stream) {
  const size_t k = search.out.extent[GM_ROWS],
               parts =
                   gm_ceil_div(search.points.extent[GM_SLICES], part_points),
               segments = gm_max(1, gm_min(wanted_segments, parts / min_parts));
  const gm_view lists =
      segments > 1
          ? gm_arena_alloc_winners(workspace, &search.out, segments * k)
          : search.out;
  if (!gm_only_measures(workspace))
    GM_CUDA_TRY(launch_lists(Lists<Real>{
        search.metric, search.points, search.queries, uint32_t(k),
        uint32_t(parts), uint32_t(segments), uint32_t(parts / segments),
        static_cast<Real *>(lists.data), lists.indices, search.skipped}));
  if (segments == 1)
    return cudaSuccess;
  gm_view distances = lists;
  distances.indices = nullptr;
  GM_CUDA_TRY(rank(distances, search.out, 0, workspace, stream));
  return gm_only_measures(workspace)
             ? cudaSuccess
             : launch(look_up_kernel,
                      blocks_for(search.out.extent[GM_SLICES] * k), 0, stream,
                      search.out, lists);
}

template <class Real>
cudaError_t find(const gm_nearest &search, gm_arena *workspace,
                 cudaStream_t stream) {
  const size_t queries = search.out.extent[GM_SLICES];
  if (queries <= tuning::stored_queries ||
      search.out.extent[GM_ROWS] > GM_FEW_NEIGHBOURS)
    return find_by_storing<Real>(search, workspace, stream);
  if (suits_registers(search))
    return find_in_segments<Real>(
        search,
        tuning::registers_min_blocks / gm_ceil_div(queries, block_queries),
        tuning::registers_min_parts,
        [&](const Lists<Real> &lists) {
          return launch_in_registers(lists, stream);
        },
        workspace, stream);
  const LowerBoundFinder<Real> finder(search, workspace);
  // Each segment computes about k parts again, which must not outweigh the
  // reading of its lower bounds.
  const size_t min_parts = tuning::refine_parts_per_term *
                           search.out.extent[GM_ROWS] *
                           search.points.extent[GM_ROWS];
  return find_in_segments<Real>(
      search, tuning::refine_min_warps / queries,
      gm_max(min_parts, tuning::refine_min_parts),
      [&](const Lists<Real> &lists) {
        return launch_refining(finder, lists, stream);
      },
      workspace, stream);
}

} // namespace
} // namespace gm

cudaError_t gm_kernels_nearest(const gm_nearest *search, gm_arena *workspace,
                               cudaStream_t stream) {
  using namespace gm;
  GM_CHECK_LIMIT(search->points.extent[GM_SLICES] <= max_points &&
                 search->queries.extent[GM_SLICES] <= max_queries &&
                 search->points.extent[GM_ROWS] <= max_columns);
  return search->out.element_type == GM_REAL32
             ? find<float>(*search, workspace, stream)
             : find<double>(*search, workspace, stream);
}
