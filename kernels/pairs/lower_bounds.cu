// The kernels that compute lower bounds, on the matrix-product loop of
// register_tile.cuh.  A block takes one panel of queries against a range of
// points.  A thread takes a few queries against one part of 32 points at a
// time.  Packing spreads a part over consecutive panels so that one thread sees
// all of it, and finds its minimum without help from other threads.
//
// Approximate lower bounds take one single-precision fused multiply-add for
// each coordinate, where the direct formula takes three operations.  Let a and
// b be a point and a query in d columns, after subtracting a common centre and
// rounding to single.  Let u be 2^-24, and N be |a|^2 + |b|^2.  Then, ignoring
// underflow and terms in u^2,
//
//   rounding to a and b moves the true squared distance by at most 4 u N;
//   the direct formula is at most 2 (d + 2) u N below the true distance;
//   summing |a|^2 - 2 a.b is off by at most 2 (d + 1) u N.
//
// So a lower bound shrinks both squared norms by the fraction (5 d + 32) u,
// which exceeds the total error, and subtracts a constant to cover underflow.

#include "kernels/pairs/lower_bounds.cuh"

namespace gm {
namespace {

// A span is the parts that a block works on at once, one for each column of its
// square of threads.
constexpr unsigned span_parts = RegisterTile<float>::side,
                   span_points = span_parts * part_points;

// Within these limits, terms in u^2 are negligible and no sum overflows.
constexpr uint32_t max_approximate_columns = 1 << 14;
constexpr float max_approximate_coordinate = 0x1p50f,
                underflow_margin = 0x1p-100f;

enum class Side { points, queries };

// The address of the first coordinate of point or query `number` in its packed
// operand.  Its later coordinates are a panel's width apart.
template <class Packed, Side side>
__device__ Packed *packed_place(void *operand, uint32_t number,
                                uint32_t depth) {
  using P = RegisterTile<Packed>;
  Packed *start = static_cast<Packed *>(operand);
  if constexpr (side == Side::queries)
    return start + size_t{number / P::right} * depth * P::right +
           number % P::right;
  const uint32_t panel = number / span_points * (part_points / P::own_left) +
                         number % part_points / P::own_left;
  return start + size_t{panel} * depth * P::left +
         P::place(number / part_points % span_parts, number % P::own_left);
}

template <class Packed, Side side>
constexpr unsigned panel_width =
    side == Side::points ? RegisterTile<Packed>::left
                         : RegisterTile<Packed>::right;

// The centre is the median of 32 sampled points in each column, because an
// outlier cannot move a median far.  A warp takes a column, and a lane a
// sample.
template <class Real>
__global__ void centre_kernel(Points<Real> points, Real *centre) {
  const uint32_t column = thread_number() / warp_threads,
                 lane = threadIdx.x % warp_threads;
  if (column >= points.columns)
    return;
  Real own = points(size_t{points.count} * lane / warp_threads, column);
  own = isfinite(own) ? own : 0;
  unsigned rank = 0;
  for (unsigned other = 0; other < warp_threads; other++) {
    const Real sample = __shfl_sync(~0u, own, other);
    rank += sample < own || (sample == own && other < lane);
  }
  if (rank == warp_threads / 2)
    centre[column] = own;
}

// A thread centres and packs one point or query.  One extra coordinate makes
// the product add the point's squared norm.  A point that is too far from the
// centre for single precision gets -Inf there, so that its part is always
// searched.  A point with a NaN gets +Inf, since it is never near.
template <class Real, Side side>
__global__ void pack_approximate_kernel(Points<Real> in, uint32_t padded,
                                        const Real *centre, void *operand,
                                        float *offsets) {
  const uint32_t number = thread_number();
  if (number >= padded)
    return;
  float *to = packed_place<float, side>(operand, number, in.columns + 1);
  double norm = 0;
  bool is_far = false, has_nan = false;
#pragma unroll 8
  for (uint32_t column = 0; column < in.columns;
       column++, to += panel_width<float, side>) {
    float x = number < in.count
                  ? float(in(number, column) - __ldg(centre + column))
                  : NAN;
    has_nan |= isnan(x);
    is_far |= fabsf(x) > max_approximate_coordinate;
    x = fabsf(x) <= max_approximate_coordinate ? x : 0;
    norm += double(x) * x;
    *to = side == Side::points ? x : -2 * x;
  }
  const float shrunk =
      __double2float_rd(norm * (1 - (5.0 * in.columns + 32) * 0x1p-24));
  if constexpr (side == Side::points) {
    *to = has_nan ? INFINITY : is_far ? -INFINITY : shrunk;
  } else {
    *to = 1;
    offsets[number] = has_nan  ? NAN
                      : is_far ? -INFINITY
                               : __fsub_rd(shrunk, underflow_margin);
  }
}

template <class Real, Side side>
__global__ void pack_exact_kernel(Points<Real> in, uint32_t padded,
                                  void *operand, Fallback fallback) {
  const uint32_t number = thread_number();
  if (number >= padded || !fallback.any())
    return;
  Real *to = packed_place<Real, side>(operand, number, in.columns);
#pragma unroll 8
  for (uint32_t column = 0; column < in.columns;
       column++, to += panel_width<Real, side>)
    *to = number < in.count ? in(number, column) : NAN;
}

struct Approximate {
  __device__ __forceinline__ float operator()(float sum, float point,
                                              float query) const {
    return fmaf(point, query, sum);
  }
};

// How the work is divided: a block takes one panel of queries against
// `block_spans` consecutive spans of points.
struct Sweep {
  const void *points, *queries;
  uint32_t depth, k_block_layers, query_panels, spans, block_spans;
};

template <class Real, class Fold>
__global__ void __launch_bounds__(block_threads, tuning::lower_bounds_blocks)
    lower_bounds_kernel(Sweep sweep, LowerBounds<Real> lower_bounds,
                        Fallback fallback) {
  using P = RegisterTile<Real>;
  constexpr unsigned span_panels = part_points / P::own_left;
  const uint32_t first_query = blockIdx.x % sweep.query_panels * P::right,
                 first_span =
                     blockIdx.x / sweep.query_panels * sweep.block_spans;
  if (!fallback.is_marked(first_query))
    return;
  const auto min_of = [](Real a, Real b) {
    if constexpr (std::is_same_v<Fold, Approximate>)
      return fminf(a, b);
    else
      return same_bits<Real>(min(bits_of(a), bits_of(b)));
  };

  typename P::Results sums = {};
  Real part_min[P::own_right];
  unrolled<P::own_right>([&](unsigned j) { part_min[j] = NAN; });
  Real *to = lower_bounds.values + size_t{first_query} * lower_bounds.pitch +
             first_span * span_parts + threadIdx.x % P::side;
  uint32_t panels_done = 0;
  P::template sweep<tuning::lower_bounds_unrolling>(
      static_cast<const Real *>(sweep.points) +
          size_t{first_span} * span_points * sweep.depth,
      static_cast<const Real *>(sweep.queries) +
          size_t{first_query} * sweep.depth,
      min(sweep.block_spans, sweep.spans - first_span) * span_panels,
      sweep.depth, sweep.k_block_layers, sums, Fold{}, [&](uint32_t start) {
        if (start + sweep.k_block_layers < sweep.depth)
          return;
        P::each([&](unsigned j, unsigned i) {
          part_min[j] = min_of(part_min[j], sums[j][i]);
          sums[j][i] = 0;
        });
        if (++panels_done % span_panels != 0)
          return;
        unrolled<P::own_right>([&](unsigned j) {
          to[size_t{P::right_place(j)} * lower_bounds.pitch] = part_min[j];
          part_min[j] = NAN;
        });
        to += span_parts;
      });
}

template <class Real, class Fold>
cudaError_t launch_lower_bounds(Sweep sweep, LowerBounds<Real> lower_bounds,
                                Fallback fallback, cudaStream_t stream) {
  const size_t register_tiles = size_t{sweep.spans} * sweep.query_panels;
  sweep.k_block_layers = uint32_t(gm_ceil_div(
      sweep.depth, gm_ceil_div(sweep.depth, RegisterTile<Real>::max_layers)));
  sweep.block_spans = uint32_t(
      gm_min(gm_ceil_div(tuning::lower_bounds_block_layers, sweep.depth),
             gm_ceil_div(register_tiles, tuning::min_blocks)));
  return launch(lower_bounds_kernel<Real, Fold>,
                gm_ceil_div(sweep.spans, sweep.block_spans) *
                    sweep.query_panels,
                0, stream, sweep, lower_bounds, fallback);
}

} // namespace

template <class Real>
LowerBoundFinder<Real>::LowerBoundFinder(const gm_nearest &search,
                                         gm_arena *arena)
    : metric(search.metric), points(search.points), queries(search.queries),
      spans(uint32_t(gm_ceil_div(points.count, span_points))),
      query_panels(uint32_t(gm_ceil_div(queries.count, panel_queries))) {
  const size_t padded_queries = size_t{query_panels} * panel_queries;
  const size_t point_bytes = points.columns * sizeof(Real) + sizeof(float);
  packed_points = gm_arena_alloc(arena, point_bytes * spans * span_points);
  packed_queries = gm_arena_alloc(arena, point_bytes * padded_queries);
  values = take<Real>(arena, padded_queries * spans * span_parts);
  centre = take<Real>(arena, points.columns);
  offsets = take<float>(arena, padded_queries);
  flags = take<uint32_t>(arena, 1 + query_panels);
}

template <class Real> bool LowerBoundFinder<Real>::can_be_approximate() const {
  return metric == GM_SQUARES && points.columns <= max_approximate_columns;
}

template <class Real>
cudaError_t
LowerBoundFinder<Real>::find_approximate(LowerBounds<float> &lower_bounds,
                                         cudaStream_t stream) const {
  const uint32_t padded_points = spans * span_points,
                 padded_queries = query_panels * panel_queries;
  lower_bounds = {static_cast<float *>(values), spans * span_parts, offsets};
  GM_CUDA_TRY(
      cudaMemsetAsync(flags, 0, (1 + query_panels) * sizeof *flags, stream));
  GM_CUDA_TRY(launch(centre_kernel<Real>,
                     blocks_for(points.columns * warp_threads), 0, stream,
                     points, centre));
  GM_CUDA_TRY(launch(pack_approximate_kernel<Real, Side::points>,
                     blocks_for(padded_points), 0, stream, points,
                     padded_points, centre, packed_points, offsets));
  GM_CUDA_TRY(launch(pack_approximate_kernel<Real, Side::queries>,
                     blocks_for(padded_queries), 0, stream, queries,
                     padded_queries, centre, packed_queries, offsets));
  return launch_lower_bounds<float, Approximate>(
      {packed_points, packed_queries, points.columns + 1, 0, query_panels,
       spans, 0},
      lower_bounds, {nullptr}, stream);
}

template <class Real>
cudaError_t LowerBoundFinder<Real>::find_exact(LowerBounds<Real> &lower_bounds,
                                               cudaStream_t stream) const {
  const uint32_t padded_points = spans * span_points,
                 padded_queries = query_panels * panel_queries;
  lower_bounds = {static_cast<Real *>(values), spans * span_parts, nullptr};
  GM_CUDA_TRY(launch(pack_exact_kernel<Real, Side::points>,
                     blocks_for(padded_points), 0, stream, points,
                     padded_points, packed_points, fallback()));
  GM_CUDA_TRY(launch(pack_exact_kernel<Real, Side::queries>,
                     blocks_for(padded_queries), 0, stream, queries,
                     padded_queries, packed_queries, fallback()));
  return with_metric(metric, [&](auto direct) {
    return launch_lower_bounds<Real, decltype(direct)>(
        {packed_points, packed_queries, points.columns, 0, query_panels, spans,
         0},
        lower_bounds, fallback(), stream);
  });
}

template class LowerBoundFinder<float>;
template class LowerBoundFinder<double>;

} // namespace gm
