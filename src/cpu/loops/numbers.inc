/* Finds the min or max of one REAL type with floating-point comparisons.  These
   take far fewer instructions than computing keys, and they skip NaN because
   any comparison with NaN is false.

   To fill whole vectors, a segment (a block of contiguous elements) is read as
   two halves, each a whole number of cache lines long.  The halves may overlap,
   so a segment can have any size from one cache line up. */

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

/* Negates a number if the order is reversed, so that the minimum always
   wins. */
INLINE ELEMENT own(oriented)(ELEMENT bits, gm_order order) {
  return bits ^ ((ELEMENT)order.flip & SIGN);
}

/* These two functions ignore `x` if it is NaN. */
INLINE REAL own(lesser)(REAL x, REAL min) {
  return x < min ? x : min;
}

INLINE REAL own(greater)(REAL x, REAL max) {
  return x > max ? x : max;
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

/* The compiler may not reorder a floating-point minimum, so each vector lane
   keeps its own, and a tree reduction combines the lanes at the end.  The loops
   over lanes must not be unrolled, or they would not be vectorised. */
INLINE void own(lowest_number)(const ELEMENT *segment, size_t size,
                               size_t sides, KEY low[2], gm_order order) {
  enum { LANES = VECTOR_BYTES / sizeof(REAL) };
  /* A long segment comes from main memory, which is faster to read
     sequentially, so it is not split. */
  const size_t half = size == LONG_SEGMENT ? size : own(half)(size);
  const ELEMENT *second = segment + size - half;
  REAL min[LANES], max[LANES];
  for (size_t k = 0; k < LANES; k++) {
    min[k] = INFINITY;
    max[k] = -INFINITY;
  }
  for (size_t first = 0; first < half; first += LANES)
#pragma GCC unroll 1
    for (size_t k = 0; k < LANES; k++) {
      const REAL x = own(number)(own(oriented)(segment[first + k], order));
      const REAL y = own(number)(own(oriented)(second[first + k], order));
      min[k] = own(lesser)(y, own(lesser)(x, min[k]));
      if (sides == 2)
        max[k] = own(greater)(y, own(greater)(x, max[k]));
    }
#pragma GCC unroll 4
  for (size_t lanes = LANES / 2; lanes > 0; lanes /= 2)
#pragma GCC unroll 1
    for (size_t k = 0; k < lanes; k++) {
      min[k] = own(lesser)(min[k + lanes], min[k]);
      if (sides == 2)
        max[k] = own(greater)(max[k + lanes], max[k]);
    }
  const ELEMENT winner = own(oriented)(own(bits)(min[0]), order);
  const ELEMENT loser = own(oriented)(own(bits)(max[0]), order);
  const bool all_nan =
      min[0] == INFINITY &&
      own(find_number)(segment, size, own(number)(winner)) >= size;
  low[0] = all_nan ? WORST : KEY_OF(winner, order);
  low[1] = all_nan ? WORST : ~KEY_OF(loser, order);
}

/* Returns the first position of the number that has this key, or 0 if the
   segment is all NaN. */
INLINE size_t own(locate_number)(const ELEMENT *segment, size_t size, KEY key,
                                 gm_order order) {
  const KEY rank = key ^ (KEY)order.flip;
  const REAL wanted = own(number)(rank >= SIGN ? rank - SIGN : -rank);
  const size_t found = own(find_number)(segment, size, wanted);
  return found < size ? found : 0;
}
