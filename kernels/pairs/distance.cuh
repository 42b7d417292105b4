// Access to a matrix of points on the device, and the distance between two
// points.  Every nearest-neighbour kernel reports distances by the "direct
// formula", which accumulates the coordinates' differences column by column.
// They therefore all agree to the last bit.

#pragma once

#include <type_traits>

#include "kernels/pairs/pairs.h"
#include "kernels/pairs/register_tile.cuh"

namespace gm {

// A part is this many consecutive points, one for each lane of a warp.  Points
// are searched, or ruled out, a whole part at a time.
constexpr unsigned part_points = warp_threads;

template <class Real> struct Points {
  const Real *data;
  size_t pitch;
  uint32_t count, columns;

  Points(const gm_view &view)
      : data(static_cast<const Real *>(view.data)), pitch(view.stride[GM_ROWS]),
        count(uint32_t(view.extent[GM_SLICES])),
        columns(uint32_t(view.extent[GM_ROWS])) {}

  __device__ Real operator()(uint32_t point, uint32_t column) const {
    return __ldg(data + point + column * pitch);
  }
};

// No distance is negative, so comparing the bits of distances as unsigned
// integers gives their numerical order, with every NaN last.
template <class Real>
using Bits = std::conditional_t<sizeof(Real) == sizeof(float), uint32_t,
                                unsigned long long>;

template <class To, class From>
__device__ __forceinline__ To same_bits(From from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  memcpy(&to, &from, sizeof to);
  return to;
}
template <class Real> __device__ __forceinline__ Bits<Real> bits_of(Real x) {
  return same_bits<Bits<Real>>(x);
}

// Like bits_of, but gives every NaN the same bits, so that NaNs tie.
template <class Real>
__device__ __forceinline__ Bits<Real> key_of(Real distance) {
  return isnan(distance)
             ? Bits<Real>(sizeof(Real) == sizeof(float) ? GM_NAN32 : GM_NAN64)
             : bits_of(distance);
}

// The intrinsics stop the compiler from fusing the product into an FMA, which
// would round differently from the CPU backend.
__device__ __forceinline__ float square(float x) {
  return __fmul_rn(x, x);
}
__device__ __forceinline__ double square(double x) {
  return __dmul_rn(x, x);
}

// Adds one column to a distance by the direct formula.
template <gm_metric metric> struct Direct {
  template <class Real>
  __device__ __forceinline__ Real operator()(Real sum, Real point,
                                             Real query) const {
    const Real difference = point - query;
    if constexpr (metric == GM_SQUARES)
      return sum + square(difference);
    else if constexpr (metric == GM_CITYBLOCK)
      return sum + fabs(difference);
    else
      return same_bits<Real>(max(bits_of(sum), bits_of(fabs(difference))));
  }
};

// Calls `body (Direct<metric> {})`, making the metric a compile-time constant.
#pragma nv_exec_check_disable
template <class Body>
__host__ __device__ __forceinline__ auto with_metric(gm_metric metric,
                                                     Body body) {
  return metric == GM_SQUARES     ? body(Direct<GM_SQUARES>{})
         : metric == GM_CITYBLOCK ? body(Direct<GM_CITYBLOCK>{})
                                  : body(Direct<GM_CHEBYCHEV>{});
}

} // namespace gm
