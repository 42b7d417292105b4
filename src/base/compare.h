/* Exact comparison of elements on the host.  The keys of complex numbers in
   base/order.h are approximate, so these functions decide near ties with the C
   library's hypot and atan2, as Octave does. */

#ifndef GM_BASE_COMPARE_H
#define GM_BASE_COMPARE_H

#include "base/order.h"

bool gm_beats_complex(gm_order order, const void *a, const void *b);

/* Whether `a` is strictly better than `b`. */
GM_INLINE bool gm_beats(gm_order order, const void *a, const void *b) {
  switch (order.element_type) {
#define GM_CASE(name, element_type, bytes, bits)                               \
  case element_type:                                                           \
    return gm_key_##name(*(const gm_##name *)a, order) <                       \
           gm_key_##name(*(const gm_##name *)b, order);
    GM_FOR_EACH_EXACT_TYPE(GM_CASE)
#undef GM_CASE
  default:
    return gm_beats_complex(order, a, b);
  }
}

/* Returns a key that orders elements exactly, including complex numbers by
   magnitude.  For single precision the key fits in the low 64 bits. */
gm_int128 gm_exact_key(gm_order order, const void *element);

/* Rows `first` to `end` - 1 of a complex slice, which lie `pitch` elements
   apart.  `low` is the lowest approximate key among the candidates. */
typedef struct {
  const void *slice;
  size_t pitch, first, end;
  uint32_t low;
} gm_candidates;

/* Returns the row that wins among the candidates and the earlier row `best`. */
size_t gm_resolve_near_tie(gm_order order, gm_candidates candidates,
                           size_t best);

#endif
