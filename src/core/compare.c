#include "core/compare.h"

#include <math.h>

#define DEFINE_BEATS(name)                                                     \
  static bool beats_##name(gm_order order, const gm_##name *a,                 \
                           const gm_##name *b) {                               \
    return gm_key_##name(*a, order) < gm_key_##name(*b, order);                \
  }

DEFINE_BEATS(int8)
DEFINE_BEATS(int16)
DEFINE_BEATS(int32)
DEFINE_BEATS(int64)
DEFINE_BEATS(real32)
DEFINE_BEATS(real64)

/* Octave's order: abs, then arg with -pi as pi, each as the C library rounds it
   in the elements' own precision.  The rough keys spare most of those calls. */
#define DEFINE_COMPLEX_BEATS(name, real, abs, arg)                             \
  static real angle_##name(const real z[2]) {                                  \
    const real angle = arg(z[1], z[0]);                                        \
    return angle == (real)-M_PI ? (real)M_PI : angle;                          \
  }                                                                            \
  static bool precedes_##name(const real a[2], const real b[2],                \
                              bool by_magnitude) {                             \
    if (!by_magnitude)                                                         \
      return a[0] != b[0] ? a[0] < b[0] : a[1] < b[1];                         \
    const real abs_a = abs(a[0], a[1]), abs_b = abs(b[0], b[1]);               \
    return abs_a != abs_b ? abs_a < abs_b : angle_##name(a) < angle_##name(b); \
  }                                                                            \
  static bool beats_##name(gm_order order, const gm_##name *a,                 \
                           const gm_##name *b) {                               \
    const uint32_t key_a = gm_key_##name(*a, order);                           \
    const uint32_t key_b = gm_key_##name(*b, order);                           \
    if (!gm_is_near_tie(gm_min(key_a, key_b), gm_max(key_a, key_b), order))    \
      return key_a < key_b;                                                    \
    if (a->re == b->re && a->im == b->im)                                      \
      return false;                                                            \
    real low[2], high[2];                                                      \
    memcpy(low, order.flip ? b : a, sizeof low);                               \
    memcpy(high, order.flip ? a : b, sizeof high);                             \
    return precedes_##name(low, high, order.by_magnitude);                     \
  }

DEFINE_COMPLEX_BEATS(complex32, float, hypotf, atan2f)
DEFINE_COMPLEX_BEATS(complex64, double, hypot, atan2)

bool gm_beats(gm_order order, const void *a, const void *b) {
  switch (order.kind) {
#define CASE(name, kind, bytes, bits)                                          \
  case kind:                                                                   \
    return beats_##name(order, a, b);
    GM_FOR_EACH_KIND(CASE)
  }
  return false;
}
