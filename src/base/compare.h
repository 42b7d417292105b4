/* The exact order of two elements on the host. */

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

/* An integer in the exact order of a complex number by magnitude.  In single
   precision it fits in the low 64 bits. */
gm_int128 gm_exact_key(gm_order order, const void *element);

/* Rows `first` to `end` - 1 of a complex slice, whose lowest key is `low`. */
typedef struct {
  const void *slice;
  size_t pitch, first, end;
  uint32_t low;
} gm_candidates;

/* The row that wins among these and the earlier row `best`. */
size_t gm_resolve_near_tie(gm_order order, gm_candidates candidates,
                           size_t best);

#endif
