// Faster ways to rank floats by value than the keys of base/order.h, whose
// integer instructions would be the limit before memory is.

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

// Keys for singles, in the same order.  One multiply-add reverses it if need
// be, joins the two zeros and makes every NaN 0x7fffffff, which comes last, or
// first once it wraps round.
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

// Whether floats can be compared as they are, which skips NaN.  That takes a
// third of the instructions that keys do.
__device__ inline bool compares_numbers(gm_order order) {
  return !order.by_magnitude && order.nan_key;
}

// The winner of floats that are offered from the last to the first, which lets
// Inf win and gives a tie to the first.  It is nowhere if all are NaN.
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
