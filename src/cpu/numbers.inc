/* The usual order of one REAL type, by the processor's own comparisons.  They
   take far fewer instructions than keys, and skip NaN by being false.

   A block is read as two halves of whole lines.  These may overlap, so it can
   have any size from a line up. */

#define SIGN ((ELEMENT)1 << (8 * sizeof(ELEMENT) - 1))

INLINE REAL own(number)(ELEMENT bits) {
  REAL x;
  memcpy(&x, &bits, sizeof x);
  return x;
}

INLINE ELEMENT own(bits)(REAL x) {
  ELEMENT bits;
  memcpy(&bits, &x, sizeof bits);
  return bits;
}

/* Negates for the reverse order, so that the least always wins. */
INLINE ELEMENT own(turned)(ELEMENT bits, gm_order order) {
  return bits ^ ((ELEMENT)order.flip & SIGN);
}

INLINE size_t own(half)(size_t size) {
  const size_t line = LINE_BYTES / sizeof(REAL);
  return gm_ceil_div(size, 2 * line) * line;
}

/* The first position of `wanted`, or else UINT32_MAX. */
INLINE size_t own(find_number)(const ELEMENT *block, size_t size, REAL wanted) {
  const uint32_t half = (uint32_t)own(half)(size);
  const uint32_t far = (uint32_t)size - half;
  const ELEMENT *second = block + far;
  uint32_t first = UINT32_MAX;
  for (uint32_t k = 0; k < half; k++) {
    const uint32_t near_miss = -(uint32_t)(own(number)(block[k]) != wanted);
    const uint32_t far_miss = -(uint32_t)(own(number)(second[k]) != wanted);
    first = gm_min(first, gm_min(k | near_miss, (k + far) | far_miss));
  }
  return first;
}

INLINE void own(lowest_number)(const ELEMENT *block, size_t size, KEY low[2],
                               gm_order order) {
  /* A long block comes from memory, which is faster read in order. */
  const size_t half = size == LONG_BLOCK ? size : own(half)(size);
  const ELEMENT *second = block + size - half;
  REAL least = INFINITY;
  REAL most = -INFINITY;
#pragma omp simd reduction(min : least) reduction(max : most)
  for (size_t k = 0; k < half; k++) {
    const REAL x = own(number)(own(turned)(block[k], order));
    const REAL y = own(number)(own(turned)(second[k], order));
    least = x < least ? x : least;
    least = y < least ? y : least;
    most = x > most ? x : most;
    most = y > most ? y : most;
  }
  const ELEMENT winner = own(turned)(own(bits)(least), order);
  const ELEMENT loser = own(turned)(own(bits)(most), order);
  const bool all_nan =
      least == INFINITY &&
      own(find_number)(block, size, own(number)(winner)) >= size;
  low[0] = all_nan ? WORST : KEY_OF(winner, order);
  low[1] = all_nan ? WORST : ~KEY_OF(loser, order);
}

/* Of a block that is all NaN, the first wins. */
INLINE size_t own(locate_number)(const ELEMENT *block, size_t size, KEY key,
                                 gm_order order) {
  const KEY rank = key ^ (KEY)order.flip;
  const REAL wanted = own(number)(rank >= SIGN ? rank - SIGN : -rank);
  const size_t found = own(find_number)(block, size, wanted);
  return found < size ? found : 0;
}
