// The lower bound of a query and a part of the points is a number that none of
// their distances is below.  Parts whose lower bounds are too high need never
// be searched.

#pragma once

#include "kernels/pairs/distance.cuh"

namespace gm {

constexpr unsigned panel_queries = RegisterTile<float>::right;

// Approximate lower bounds come from a fast product, and have an offset for
// each query that is yet to be added.  Exact ones are the least distances.
template <class LowerBound> struct LowerBounds {
  LowerBound *values; // a row of parts for each query
  uint32_t pitch;
  float *offsets;
};

// The panels of queries for which approximate lower bounds ruled out too
// little.
struct Doubts {
  uint32_t *flags; // one for any at all, then one for each.  Null to doubt all

  __device__ bool any() const { return !flags || flags[0]; }
  __device__ bool about(uint32_t query) const {
    return !flags || flags[1 + query / panel_queries];
  }
  __device__ void raise(uint32_t query) const {
    flags[0] = flags[1 + query / panel_queries] = true;
  }
};

// It takes its workspace from an arena as it is constructed.
template <class Real> class LowerBoundFinder {
public:
  LowerBoundFinder(const gm_nearest &search, gm_arena *arena);

  bool can_be_approximate() const;
  Doubts doubts() const { return {can_be_approximate() ? flags : nullptr}; }

  // Each overwrites the other's.  The second finds only those in doubt.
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
