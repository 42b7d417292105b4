// The arguments of the kernels that produce lists of nearest neighbours.  If
// the queries alone would not fill the device, the points are split into ranges
// called segments.  Each segment gives its own list for each query, and
// nearest.cu merges the lists.

#pragma once

#include "kernels/pairs/distance.cuh"

namespace gm {

// A point and the key of its distance.  An entry can also stand for a part of
// 32 points, by the part's first point and the key of its lower bound.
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

template <class Real> struct Lists {
  gm_metric metric;
  Points<Real> points, queries;
  uint32_t k, parts, segments, segment_parts;
  Real *distances; // laid out as queries x k x segments
  double *indices;
  size_t skipped; // points of the array before `points`

  // The first part of a segment.  If the parts do not divide evenly, the first
  // segments take one extra part each.
  __device__ uint32_t start(uint32_t segment) const {
    return segment * segment_parts +
           min(segment, parts - segments * segment_parts);
  }
  __device__ uint32_t end(uint32_t segment) const { return start(segment + 1); }

  __device__ void write(uint32_t query, uint32_t segment, uint32_t rank,
                        Entry<Real> entry) const {
    const size_t place = (size_t{segment} * k + rank) * queries.count + query;
    distances[place] = same_bits<Real>(entry.key);
    indices[place] = double(skipped + entry.point + 1);
  }
};

} // namespace gm
