/* What each element adds to the total of its slice, shared by C and CUDA.

   8- and 16-bit integers are summed as integers, with gm_sum_bias added to each
   so that none is negative; other types are summed in double.  `part` picks the
   real or the imaginary part.  NaN adds nothing unless the order lets NaN
   win. */

#ifndef GM_BASE_SUM_H
#define GM_BASE_SUM_H

#include "base/order.h"

GM_INLINE uint32_t gm_sum_bias(gm_order order) {
  if (!order.is_signed || order.element_type > GM_INT16)
    return 0;
  return order.element_type == GM_INT8 ? 0x80 : 0x8000;
}

/* The return types of the next two functions can hold the sum of 256
   addends. */
GM_INLINE uint16_t gm_addend_int8(gm_int8 x, size_t part, gm_order order) {
  (void)part;
  return (uint8_t)(x ^ order.is_signed << 7);
}

GM_INLINE uint32_t gm_addend_int16(gm_int16 x, size_t part, gm_order order) {
  (void)part;
  return (uint16_t)(x ^ order.is_signed << 15);
}

GM_INLINE double gm_addend_int32(gm_int32 x, size_t part, gm_order order) {
  (void)part;
  const uint32_t lowered = order.is_signed ? 0 : GM_SIGN32;
  return (double)(int32_t)(x ^ lowered) + (double)lowered;
}

GM_INLINE double gm_addend_int64(gm_int64 x, size_t part, gm_order order) {
  (void)part;
  return order.is_signed ? (double)(int64_t)x : (double)x;
}

#define GM_DEFINE_ADDENDS(bits, real)                                          \
  GM_INLINE double gm_unless_nan##bits(gm_real##bits x, bool nan,              \
                                       gm_order order) {                       \
    const gm_real##bits kept =                                                 \
        x & ~(-(gm_real##bits)nan & (gm_real##bits)order.nan_key);             \
    real value;                                                                \
    memcpy(&value, &kept, sizeof value);                                       \
    return value;                                                              \
  }                                                                            \
  GM_INLINE double gm_addend_real##bits(gm_real##bits x, size_t part,          \
                                        gm_order order) {                      \
    (void)part;                                                                \
    return gm_unless_nan##bits(x, gm_is_nan##bits(x), order);                  \
  }                                                                            \
  GM_INLINE double gm_addend_complex##bits(gm_complex##bits z, size_t part,    \
                                           gm_order order) {                   \
    const int nans = gm_is_nan##bits(z.re) + gm_is_nan##bits(z.im);            \
    return gm_unless_nan##bits(part ? z.im : z.re, nans > 0, order);           \
  }

GM_DEFINE_ADDENDS(32, float)
GM_DEFINE_ADDENDS(64, double)

#endif
