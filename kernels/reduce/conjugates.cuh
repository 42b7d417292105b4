// Resolves the one kind of near tie that the device can: that of just two
// numbers which are equal or conjugate, as in the spectrum of a real signal.
// Their moduli are equal however the host's hypot rounds, so the angle or the
// position decides.

#pragma once

#include <type_traits>

#include "base/order.h"

namespace gm {

enum class Resolution { first, second, unresolved };

// `first` has the lower position.
template <class Complex>
__device__ Resolution resolve_pair(Complex first, Complex second,
                                   gm_order order) {
  using Real =
      std::conditional_t<sizeof first.re == sizeof(float), float, double>;
  Real z[2], w[2];
  memcpy(z, &first, sizeof z);
  memcpy(w, &second, sizeof w);
  if (first.re != second.re || fabs(z[1]) != fabs(w[1]))
    return Resolution::unresolved;
  if (z[1] == w[1])
    return Resolution::first;

  // The angles are opposite, and so differ unless atan2 rounds them to 0 or pi.
  constexpr Real min_slope = 0x1p-100,
                 min_slope_at_pi =
                     sizeof(Real) == sizeof(float) ? 0x1p-18 : 0x1p-47;
  if (!(fabs(z[1] / z[0]) > (z[0] < 0 ? min_slope_at_pi : min_slope)))
    return Resolution::unresolved;
  return (z[1] < 0) != (order.flip != 0) ? Resolution::first
                                         : Resolution::second;
}

} // namespace gm
