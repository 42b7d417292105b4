// Branch-free division, logarithm of doubles, and hypot, for the interpreter.
// CUDA's versions branch on their operands, which keeps a thread from
// overlapping the work on several elements.  Within this namespace `log` and
// `hypot` hide CUDA's.

#pragma once

#include <cmath>
#include <initializer_list>

#include "kernels/common/launch.cuh"

namespace gm {

// `x` must be a normal number.  The hardware's estimate has 20 correct bits,
// and one refinement triples that.  Setting the estimate's lowest bit makes the
// further refinement in `divide` round correctly even if the significand of `x`
// is all ones.
__device__ __forceinline__ double reciprocal(double x) {
  double approximate;
  asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(approximate) : "d"(x));
  approximate = __hiloint2double(__double2hiint(approximate), 1);
  const double error = fma(-x, approximate, 1.0);
  return fma(approximate, fma(error, error, error), approximate);
}

// Whether |x| lies between about 2^-500 and 2^500, judged by its high word.
__device__ __forceinline__ bool is_moderate(double x) {
  const float high = fabsf(__int_as_float(__double2hiint(x)));
  return (high > 0x1p-62f) & (high < 0x1p62f);
}

__device__ __noinline__ inline double divide_any(double a, double b) {
  return a / b;
}

// Correctly rounded division by Markstein's method: the quotient from the
// rounded reciprocal is corrected with its exact remainder.  Neither the
// quotient nor the remainder can underflow or overflow if both operands pass
// is_moderate.
template <unsigned count>
__device__ __forceinline__ void divide(double *to, const double *a,
                                       const double *b) {
  constexpr unsigned group = tuning::divisions_at_once;
  unrolled<count / group>([&](unsigned number) {
    const double *x = a + number * group, *y = b + number * group;
    double quotient[group];
    bool all_moderate = true;
    unrolled<group>([&](unsigned k) {
      const double near = reciprocal(y[k]);
      const double inverse = fma(near, fma(-y[k], near, 1.0), near);
      const double approximate = __dmul_rn(x[k], inverse);
      quotient[k] = fma(inverse, fma(-y[k], approximate, x[k]), approximate);
      all_moderate &= is_moderate(x[k]) & is_moderate(y[k]);
    });
    if (!all_moderate)
      unrolled<group>(
          [&](unsigned k) { quotient[k] = divide_any(x[k], y[k]); });
    unrolled<group>([&](unsigned k) { to[number * group + k] = quotient[k]; });
  });
}

__device__ __forceinline__ float log(float x) {
  return logf(x);
}

// Let x = 2^k (1 + f), with 1 + f within a factor sqrt (2) of 1, and let
// s = f / (2 + f).  Then
//   log (1 + f) = 2 atanh (s) = f - f^2 / 2 + s (f^2 / 2 + s^2 P (s^2)).
// Only the last term, a twentieth of the whole, is affected by the rounding of
// s.  P is a Chebyshev fit, accurate to 2^-57 of the result.  No program passes
// a negative x.
__device__ __forceinline__ double log(double x) {
  constexpr int binade = 1 << 20, root_of_half = 0x3fe6a09e; // in the high word
  constexpr double log2_head = 0x1.62e42fefa2p-1, // exact when multiplied by k
      log2_tail = 0x1.9ef35793c7673p-41;
  const bool subnormal = __double2hiint(x) < binade;
  const double normal = subnormal ? x * 0x1p54 : x;
  const unsigned high = __double2hiint(normal);
  const int exponent = int(high - root_of_half) >> 20;
  const double k = exponent - (subnormal ? 54 : 0);
  const double f =
      __hiloint2double(high - exponent * binade, __double2loint(normal)) - 1;
  const double s = f * reciprocal(2 + f), z = s * s;

  double p = 0x1.2b5900de53b32p-3;
  for (double coefficient :
       {0x1.39fe51a7c18f9p-3, 0x1.7462b51cb66b1p-3, 0x1.c71c62e3f11e6p-3,
        0x1.2492492df281ap-2, 0x1.99999999952d7p-2, 0x1.5555555555558p-1})
    p = fma(p, z, coefficient);
  const double half_square = __dmul_rn(f / 2, f);
  const double rest = fma(s, fma(z, p, half_square), k * log2_tail);
  double result = fma(k, log2_head, f - (half_square - rest));
  asm volatile("" : "+d"(result)); // keeps the work above out of a branch
  return high - binade < 0x7fe00000 ? result : x == 0 ? -INFINITY : x;
}

// CUDA's hypot can be an ulp off even where one operand is negligible, which
// makes hypot (realmax, 1) infinite.  This version then returns the larger
// operand, because the rounded square root of a rounded square is the original
// number.  Scaling by a power of two keeps the square in range.
template <class REAL> __device__ __forceinline__ REAL hypot(REAL a, REAL b) {
  constexpr bool is_float = sizeof(REAL) == sizeof(float);
  constexpr REAL limit = is_float ? 0x1p50 : 0x1p500,
                 factor = is_float ? 0x1p100 : 0x1p700;
  const bool is_ordered = fabs(a) >= fabs(b);
  const REAL larger = fabs(is_ordered ? a : b), smaller = is_ordered ? b : a;
  const bool is_huge = larger > limit, is_tiny = larger < 1 / limit;
  const REAL scale = is_huge ? 1 / factor : is_tiny ? factor : 1;
  const REAL x = larger * scale, y = smaller * scale;
  const REAL root = sqrt(fma(x, x, y * y)) * (is_huge   ? factor
                                              : is_tiny ? 1 / factor
                                                        : 1);
  return isinf(a) | isinf(b) ? INFINITY : root;
}

} // namespace gm
