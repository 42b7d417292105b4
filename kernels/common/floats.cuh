// Faster ways to rank floating-point numbers by value.  The keys of
// base/order.h take so many integer instructions that a kernel using them would
// be limited by arithmetic rather than by memory.

#pragma once

#include <type_traits>

#include "base/order.h"

namespace gm {

template <class Bits>
using RealOf = std::conditional_t<sizeof(Bits) == sizeof(float), float, double>;

template <class Bits> __device__ RealOf<Bits> real_of(Bits bits) {
  RealOf<Bits> value;
  memcpy(&value, &bits, sizeof bits);
  return value;
}

// Keys for singles that sort as those of base/order.h do.  One multiply-add
// negates the number for a maximum, turns -0 into +0, and turns every NaN into
// 0x7fffffff.  That gives NaN the highest key.  If NaN is to win, adding 1 to
// every key wraps NaN's round to zero.
struct SingleKeys {
  __device__ static uint32_t key(gm_real32 x, gm_order order) {
    const int bits =
        __float_as_int(__fmaf_rn(real_of(x), order.flip ? -1.0f : 1.0f, 0.0f));
    return (bits ^ (bits >> 31 | GM_SIGN32)) + !order.nan_key;
  }

  template <class Fetch>
  __device__ static gm_real32 element(uint32_t key, Fetch fetch,
                                      gm_order order) {
    key -= !order.nan_key;
    const gm_real32 decoded = (key ^ (~int(key) >> 31 | GM_SIGN32)) ^
                              (uint32_t(order.flip) & GM_SIGN32);
    return key == GM_SIGN32 || key == UINT32_MAX ? fetch() : decoded;
  }
};

// Whether the order allows plain floating-point comparisons, which skip NaN.
// They take a third of the instructions that keys do.
__device__ inline bool compares_numbers(gm_order order) {
  return !order.by_magnitude && order.nan_key;
}

// The winner of numbers that are offered from the last to the first.  In that
// order a non-strict comparison gives a tie to the first, and lets an infinity
// replace the initial value.  `position` stays `nowhere` if all are NaN.
template <class Real, bool largest> struct BestNumber {
  static constexpr uint32_t nowhere = UINT32_MAX;

  Real value = largest ? -INFINITY : INFINITY;
  uint32_t position = nowhere;

  __device__ void offer_earlier(Real number, uint32_t at) {
    if (largest ? number >= value : number <= value)
      value = number, position = at;
  }
};

} // namespace gm
