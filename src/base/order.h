/* The order of elements, shared by C and CUDA.

   Each element maps to an unsigned key, and the winner of a slice is the first
   element with the lowest key.  Direction, signedness and the NaN rule are data
   in gm_order, so one loop for each type of element serves every call. */

#ifndef GM_BASE_ORDER_H
#define GM_BASE_ORDER_H

#include "base/element_types.h"

typedef enum { GM_METHOD_AUTO, GM_METHOD_REAL, GM_METHOD_ABS } gm_method;

/* The order that the caller asks for.  `is_signed` applies only to integers. */
typedef struct {
  gm_element_type element_type;
  bool is_signed;
  bool largest;
  bool include_nan;
  gm_method method;
} gm_criteria;

typedef struct {
  gm_element_type element_type;
  bool by_magnitude;
  bool is_signed;
  /* XORed into every key.  It reverses the order for a maximum, and flips the
     sign bit of a signed integer so that unsigned comparison works. */
  uint64_t flip;
  uint64_t nan_key; /* all ones to skip NaN, zero to let NaN win */
} gm_order;

/* Runs a statement with order.by_magnitude as a compile-time constant, so that
   the loops inside neither test it nor compute both kinds of key. */
#define GM_WITH_METHOD_FIXED(order, ...)                                       \
  do {                                                                         \
    if (order.by_magnitude) {                                                  \
      order.by_magnitude = true;                                               \
      __VA_ARGS__;                                                             \
    } else {                                                                   \
      order.by_magnitude = false;                                              \
      __VA_ARGS__;                                                             \
    }                                                                          \
  } while (0)

/* Only a reduction is ever given an order by magnitude.  Telling the compiler
   keeps that test out of the other searches' loops. */
GM_INLINE gm_order gm_by_value(gm_order order) {
  order.by_magnitude = false;
  return order;
}

GM_INLINE gm_order gm_order_for(gm_criteria asked) {
  const bool integer = asked.element_type <= GM_INT64;
  gm_order order = {asked.element_type, asked.method == GM_METHOD_ABS,
                    asked.is_signed, asked.largest ? UINT64_MAX : 0,
                    asked.include_nan ? 0 : UINT64_MAX};
  if (gm_is_complex(asked.element_type))
    order.by_magnitude = asked.method != GM_METHOD_REAL;
  else if (integer && !asked.is_signed)
    order.by_magnitude = false;
  else if (integer && !order.by_magnitude)
    order.flip ^= (uint64_t)1 << (8 * gm_element_bytes(asked.element_type) - 1);
  return order;
}

/* By magnitude, integers are ordered 0, 1, -1, 2, -2, ... and intmin comes
   last.  Narrow integers are shifted to the top of a 32-bit word first, because
   CUDA 13.0 gets the negation of the 16-bit intmin wrong. */
#define GM_DEFINE_INTEGER_KEY(bits, word_bits)                                 \
  GM_INLINE uint##bits##_t gm_key_int##bits(gm_int##bits x, gm_order order) {  \
    typedef uint##bits##_t key;                                                \
    if (order.by_magnitude) {                                                  \
      const int shift = (word_bits) - (bits);                                  \
      const uint##word_bits##_t negated = -((uint##word_bits##_t)x << shift);  \
      x = (key)((negated << 1 ^ -(negated >> ((word_bits)-1))) >> shift);      \
    }                                                                          \
    return (key)(x ^ (key)order.flip);                                         \
  }

GM_DEFINE_INTEGER_KEY(8, 32)
GM_DEFINE_INTEGER_KEY(16, 32)
GM_DEFINE_INTEGER_KEY(32, 32)
GM_DEFINE_INTEGER_KEY(64, 64)

/* 128-bit elements come only from ops/exact_keys.h, so they are already
   keys. */
GM_INLINE gm_int128 gm_key_int128(gm_int128 x, gm_order order) {
  (void)order;
  return x;
}

#define GM_INFINITY32 UINT32_C(0x7f800000)
#define GM_INFINITY64 UINT64_C(0x7ff0000000000000)
#define GM_SIGN32 (UINT32_C(1) << 31)
#define GM_SIGN64 (UINT64_C(1) << 63)

/* By value, +0 and -0 share the key in the middle of the range, with positive
   numbers above it and negative ones below.  By magnitude, the sign becomes the
   lowest bit, so that -x (whose angle is pi) comes just after x.  The keys zero
   and all ones are reserved for NaN. */
#define GM_DEFINE_REAL_KEY(bits)                                               \
  GM_INLINE bool gm_is_nan##bits(gm_real##bits x) {                            \
    return (x & ~GM_SIGN##bits) > GM_INFINITY##bits;                           \
  }                                                                            \
  GM_INLINE uint##bits##_t gm_key_real##bits(gm_real##bits x,                  \
                                             gm_order order) {                 \
    typedef uint##bits##_t key;                                                \
    const key rank = order.by_magnitude   ? (x << 1 | x >> ((bits)-1)) + 1     \
                     : x >= GM_SIGN##bits ? -x                                 \
                                          : x | GM_SIGN##bits;                 \
    return gm_is_nan##bits(x) ? (key)order.nan_key : rank ^ (key)order.flip;   \
  }

GM_DEFINE_REAL_KEY(32)
GM_DEFINE_REAL_KEY(64)

/* The exact order of complex numbers depends on how the host's hypot and atan2
   round, so their keys are approximate: two elements are sure to be in the
   order of their keys only if the keys differ by more than gm_key_margin.
   Closer keys are a near tie, which gm_beats in base/compare.h resolves.

   A key by magnitude is the leading 32 bits of re^2 + im^2, with one more bit
   of exponent.  Scaling by the larger part's exponent keeps the sum below 32.
   hypot gives many equal results where it is subnormal or overflows, so all
   such magnitudes share the lowest and the highest key respectively. */
#define GM_DEFINE_COMPLEX_KEY(bits, real, fraction_bits)                       \
  GM_INLINE uint32_t gm_key_complex##bits(gm_complex##bits z,                  \
                                          gm_order order) {                    \
    const int drop = (bits)-32;                                                \
    if (!order.by_magnitude) {                                                 \
      const gm_real##bits x = gm_is_nan##bits(z.im) ? z.im : z.re;             \
      return (uint32_t)(gm_key_real##bits(x, order) >> drop);                  \
    }                                                                          \
    const uint32_t binade = UINT32_C(1) << ((fraction_bits)-drop);             \
    const uint32_t top = (uint32_t)(GM_INFINITY##bits >> drop);                \
    const uint32_t four = top / 2 + 3 * binade / 2;                            \
    const uint32_t exponent =                                                  \
        gm_clamp(gm_max32((uint32_t)(z.re >> drop) & top,                      \
                          (uint32_t)(z.im >> drop) & top),                     \
                 binade, top - binade);                                        \
    const gm_real##bits in[] = {z.re, z.im,                                    \
                                (gm_real##bits)(top - exponent) << drop};      \
    real x[3];                                                                 \
    memcpy(x, in, sizeof x);                                                   \
    const real re = x[0] * x[2], im = x[1] * x[2], sum = re * re + im * im;    \
    gm_real##bits out;                                                         \
    memcpy(&out, &sum, sizeof out);                                            \
    const uint32_t excess =                                                    \
        gm_clamp((uint32_t)(out >> drop), four, four + 3 * binade) - four;     \
    const uint32_t rank = gm_min32(2 * exponent + excess, 2 * top);            \
    return sum != sum ? (uint32_t)order.nan_key : rank ^ (uint32_t)order.flip; \
  }

GM_INLINE uint32_t gm_min32(uint32_t a, uint32_t b) {
  return a < b ? a : b;
}

GM_INLINE uint32_t gm_max32(uint32_t a, uint32_t b) {
  return a > b ? a : b;
}

GM_INLINE uint32_t gm_clamp(uint32_t x, uint32_t low, uint32_t high) {
  return gm_min32(gm_max32(x, low), high);
}

GM_DEFINE_COMPLEX_KEY(32, float, 23)
GM_DEFINE_COMPLEX_KEY(64, double, 52)

/* In single precision, each of two keys may be off by 2 units and each of the
   two hypots by 4.  In double precision, those errors fall within the 32 low
   bits that the key drops. */
GM_INLINE uint32_t gm_key_margin(gm_element_type element_type) {
  return element_type == GM_COMPLEX32 ? 16 : 1;
}

/* Whether the two lowest keys of a complex slice leave its winner in doubt. */
GM_INLINE bool gm_is_near_tie(uint32_t best, uint32_t runner_up,
                              gm_order order) {
  return best != (uint32_t)order.nan_key &&
         runner_up - best <= gm_key_margin(order.element_type);
}

#endif
