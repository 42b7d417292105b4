/* Instantiates, for one ELEMENT_TYPE, the loops that need keys to give the
   exact order: groups, scans, filters and top-k.  Complex data reaches them as
   the integer keys of ops/exact_keys.h. */

INLINE KEY own(lowest_key)(const ELEMENT *x, ptrdiff_t pitch, size_t rows,
                           gm_order order) {
  KEY low = (KEY) ~(KEY)0;
  for (size_t row = 0; row < rows; row++) {
    const KEY key = KEY_OF(x[(ptrdiff_t)row * pitch], order);
    low = key < low ? key : low;
  }
  return low;
}

#include "cpu/loops/groups.inc"
#include "cpu/loops/scan.inc"
#include "cpu/loops/taps.inc"
#include "cpu/loops/top_k.inc"

#undef ELEMENT_TYPE
