/* The usual order of one REAL type, by the processor's own comparisons.  They
   take far fewer instructions than keys, and skip NaN by being false.

   To fill whole vectors, a segment is read as two halves that are each a number
   of cache lines long.  They may overlap, so it can have any size from a line
   up. */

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

/* In both, a NaN `x` loses. */
INLINE REAL own(lesser)(REAL x, REAL least) {
  return x < least ? x : least;
}

INLINE REAL own(greater)(REAL x, REAL most) {
  return x > most ? x : most;
}

INLINE size_t own(half)(size_t size) {
  const size_t line = LINE_BYTES / sizeof(REAL);
  return gm_ceil_div(size, 2 * line) * line;
}

/* The first position of `wanted`, or else UINT32_MAX. */
INLINE size_t own(find_number)(const ELEMENT *segment, size_t size,
                               REAL wanted) {
  const uint32_t half = (uint32_t)own(half)(size);
  const uint32_t far = (uint32_t)size - half;
  const ELEMENT *second = segment + far;
  uint32_t first = UINT32_MAX;
  for (uint32_t k = 0; k < half; k++) {
    const uint32_t near_miss = -(uint32_t)(own(number)(segment[k]) != wanted);
    const uint32_t far_miss = -(uint32_t)(own(number)(second[k]) != wanted);
    first = gm_min32(first, gm_min32(k | near_miss, (k + far) | far_miss));
  }
  return first;
}

/* A compiler may not reorder a minimum of floats, so each lane of a vector
   keeps its own, and they meet by halves.  Unrolled, the lanes would not be
   vectorised. */
INLINE void own(lowest_number)(const ELEMENT *segment, size_t size,
                               size_t sides, KEY low[2], gm_order order) {
  enum { LANES = VECTOR_BYTES / sizeof(REAL) };
  /* A long segment comes from memory, which is faster read in order. */
  const size_t half = size == LONG_SEGMENT ? size : own(half)(size);
  const ELEMENT *second = segment + size - half;
  REAL least[LANES], most[LANES];
  for (size_t k = 0; k < LANES; k++) {
    least[k] = INFINITY;
    most[k] = -INFINITY;
  }
  for (size_t first = 0; first < half; first += LANES)
#pragma GCC unroll 1
    for (size_t k = 0; k < LANES; k++) {
      const REAL x = own(number)(own(turned)(segment[first + k], order));
      const REAL y = own(number)(own(turned)(second[first + k], order));
      least[k] = own(lesser)(y, own(lesser)(x, least[k]));
      if (sides == 2)
        most[k] = own(greater)(y, own(greater)(x, most[k]));
    }
#pragma GCC unroll 4
  for (size_t lanes = LANES / 2; lanes > 0; lanes /= 2)
#pragma GCC unroll 1
    for (size_t k = 0; k < lanes; k++) {
      least[k] = own(lesser)(least[k + lanes], least[k]);
      if (sides == 2)
        most[k] = own(greater)(most[k + lanes], most[k]);
    }
  const ELEMENT winner = own(turned)(own(bits)(least[0]), order);
  const ELEMENT loser = own(turned)(own(bits)(most[0]), order);
  const bool all_nan =
      least[0] == INFINITY &&
      own(find_number)(segment, size, own(number)(winner)) >= size;
  low[0] = all_nan ? WORST : KEY_OF(winner, order);
  low[1] = all_nan ? WORST : ~KEY_OF(loser, order);
}

/* Of a segment that is all NaN, the first wins. */
INLINE size_t own(locate_number)(const ELEMENT *segment, size_t size, KEY key,
                                 gm_order order) {
  const KEY rank = key ^ (KEY)order.flip;
  const REAL wanted = own(number)(rank >= SIGN ? rank - SIGN : -rank);
  const size_t found = own(find_number)(segment, size, wanted);
  return found < size ? found : 0;
}
