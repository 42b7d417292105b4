// Computes, for each query and each part of 32 points, a lower bound on the
// distances between the query and those points.  refine.cuh then skips the
// parts whose bounds are too high to hold a neighbour.

#pragma once

#include "kernels/pairs/distance.cuh"

namespace gm {

// A panel is the queries that one block takes together.
constexpr unsigned panel_queries = RegisterTile<float>::right;

// Approximate lower bounds come from a fast matrix product, and the reader must
// add the query's entry in `offsets` to them.  An exact lower bound is the
// minimum distance in its part, and `offsets` is then null.
template <class LowerBound> struct LowerBounds {
  LowerBound *values; // a row of parts for each query
  uint32_t pitch;
  float *offsets;
};

// Marks the panels of queries that fall back to exact lower bounds, because the
// approximate ones ruled out too few parts.
struct Fallback {
  // Flag 0 is set if any panel is marked, and flag 1 + p if panel p is.  A null
  // pointer marks every panel.
  uint32_t *flags;

  __device__ bool any() const { return !flags || flags[0]; }
  __device__ bool is_marked(uint32_t query) const {
    return !flags || flags[1 + query / panel_queries];
  }
  __device__ void mark(uint32_t query) const {
    flags[0] = flags[1 + query / panel_queries] = true;
  }
};

// The constructor takes all the device memory that is needed from the arena.
template <class Real> class LowerBoundFinder {
public:
  LowerBoundFinder(const gm_nearest &search, gm_arena *arena);

  bool can_be_approximate() const;
  Fallback fallback() const { return {can_be_approximate() ? flags : nullptr}; }

  // These two write to the same memory, so each overwrites the other's
  // results.  find_exact computes only the panels that `fallback ()` marks.
  cudaError_t find_approximate(LowerBounds<float> &lower_bounds,
                               cudaStream_t stream) const;
  cudaError_t find_exact(LowerBounds<Real> &lower_bounds,
                         cudaStream_t stream) const;

private:
  gm_metric metric;
  Points<Real> points, queries;
  uint32_t spans, query_panels;
  void *packed_points, *packed_queries, *values;
  Real *centre;
  float *offsets;
  uint32_t *flags;
};

} // namespace gm
