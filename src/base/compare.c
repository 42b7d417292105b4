#include "base/compare.h"

#include <math.h>

/* The two values by which Octave orders a complex number.  By magnitude,
   `first` is abs and `second` is arg with -pi taken as pi, each as the C
   library rounds it in the number's own precision.  `second` is slow to compute
   and seldom needed, so it is NaN until second_of computes it. */
typedef struct {
  double re, im, first, second;
} sort_key;

static sort_key sort_key_of(gm_order order, const void *element) {
  if (order.element_type == GM_COMPLEX32) {
    float z[2];
    memcpy(z, element, sizeof z);
    return (sort_key){z[0], z[1],
                      order.by_magnitude ? hypotf(z[0], z[1]) : z[0], NAN};
  }
  double z[2];
  memcpy(z, element, sizeof z);
  return (sort_key){z[0], z[1], order.by_magnitude ? hypot(z[0], z[1]) : z[0],
                    NAN};
}

static double second_of(gm_order order, sort_key *z) {
  if (!order.by_magnitude)
    return z->im;
  if (isnan(z->second)) {
    const bool single = order.element_type == GM_COMPLEX32;
    const double pi = single ? (float)M_PI : M_PI;
    const double angle =
        single ? atan2f((float)z->im, (float)z->re) : atan2(z->im, z->re);
    z->second = angle == -pi ? pi : angle;
  }
  return z->second;
}

static bool beats_exactly(gm_order order, sort_key *a, sort_key *b) {
  sort_key *low = order.flip ? b : a;
  sort_key *high = order.flip ? a : b;
  return low->first != high->first
             ? low->first < high->first
             : second_of(order, low) < second_of(order, high);
}

static uint64_t key_of_part(gm_order order, double part) {
  const float narrow = (float)part;
  gm_real32 bits32;
  gm_real64 bits64;
  memcpy(&bits32, &narrow, sizeof bits32);
  memcpy(&bits64, &part, sizeof bits64);
  return order.element_type == GM_COMPLEX32 ? gm_key_real32(bits32, order)
                                            : gm_key_real64(bits64, order);
}

gm_int128 gm_exact_key(gm_order order, const void *element) {
  switch (order.element_type) {
#define GM_CASE(name, element_type, bytes, bits)                               \
  case element_type:                                                           \
    return gm_key_##name(*(const gm_##name *)element, order);
    GM_FOR_EACH_REAL_TYPE(GM_CASE)
#undef GM_CASE
  default:
    break;
  }
  sort_key z = sort_key_of(order, element);
  if (isnan(z.re) || isnan(z.im))
    return order.nan_key ? ~(gm_int128)0 : 0;
  const double second = second_of(order, &z);
  order = gm_by_value(order);
  return (gm_int128)key_of_part(order, z.first)
             << 4 * gm_element_bytes(order.element_type) |
         key_of_part(order, second);
}

static uint32_t approximate_key(gm_order order, const void *z) {
  return order.element_type == GM_COMPLEX32
             ? gm_key_complex32(*(const gm_complex32 *)z, order)
             : gm_key_complex64(*(const gm_complex64 *)z, order);
}

bool gm_beats_complex(gm_order order, const void *a, const void *b) {
  const uint32_t key_a = approximate_key(order, a);
  const uint32_t key_b = approximate_key(order, b);
  if (!gm_is_near_tie(gm_min32(key_a, key_b), gm_max32(key_a, key_b), order))
    return key_a < key_b;
  sort_key exact_a = sort_key_of(order, a);
  sort_key exact_b = sort_key_of(order, b);
  return beats_exactly(order, &exact_a, &exact_b);
}

static bool is_repeat(gm_order order, const void *a, const void *b) {
  return order.element_type == GM_COMPLEX32
             ? memcmp(a, b, sizeof(gm_complex32)) == 0
             : memcmp(a, b, sizeof(gm_complex64)) == 0;
}

size_t gm_resolve_near_tie(gm_order order, gm_candidates candidates,
                           size_t best) {
  const char *slice = candidates.slice;
  const size_t stride_bytes =
      candidates.pitch * gm_element_bytes(order.element_type);
  const uint32_t margin = gm_key_margin(order.element_type);
  bool no_winner = approximate_key(order, slice + best * stride_bytes) >
                   (uint64_t)candidates.low + margin;
  sort_key winner = sort_key_of(order, slice + best * stride_bytes);
  for (size_t row = candidates.first; row < candidates.end; row++) {
    const char *element = slice + row * stride_bytes;
    if (is_repeat(order, element, slice + best * stride_bytes) ||
        approximate_key(order, element) - candidates.low > margin)
      continue;
    /* If the candidates are NaN, they all tie, so one is taken only while there
       is no winner yet. */
    sort_key candidate = sort_key_of(order, element);
    if (no_winner || (candidates.low != (uint32_t)order.nan_key &&
                      beats_exactly(order, &candidate, &winner))) {
      winner = candidate;
      best = row;
      no_winner = false;
    }
  }
  return best;
}
