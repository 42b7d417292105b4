/* The exact order of two elements on the host. */

#ifndef GM_CORE_COMPARE_H
#define GM_CORE_COMPARE_H

#include "core/order.h"

/* Whether `a` is strictly better than `b`. */
bool gm_beats(gm_order order, const void *a, const void *b);

/* Of a complex number by magnitude.  In single precision the low
   half is all. */
gm_int128 gm_exact_key(gm_order order, const void *element);

/* Rows `first` to `end` - 1 of a complex slice, whose lowest key is `low`. */
typedef struct {
  const void *slice;
  size_t pitch, first, end;
  uint32_t low;
} gm_contenders;

/* The row that wins among these and the earlier row `best`. */
size_t gm_settle(gm_order order, gm_contenders contenders, size_t best);

#endif
