/* Contiguous slices of one KIND.  The hot loop finds only the lowest key of
   each block; the winner is located afterwards, in the one block that holds it.
 */

INLINE KEY OWN(lower)(KEY a, KEY b) {
  return a < b ? a : b;
}

/* Two halves at once shorten the chain of dependent minima.  Complex keys are
   dear, and are kept in `keys`. */
INLINE KEY OWN(lowest)(const ELEMENT *block, size_t size, KEY *keys,
                       gm_order order) {
  const size_t far = size == LONG_BLOCK ? size / 2 : 0;
  KEY low = WORST;
#pragma GCC unroll 8
  for (size_t k = 0; k < size - far; k++) {
    const KEY first = KEY_OF(block[k], order);
    const KEY second = KEY_OF(block[k + far], order);
    if (IS_COMPLEX) {
      keys[k] = first;
      keys[k + far] = second;
    }
    low = OWN(lower)(low, OWN(lower)(first, second));
  }
  return low;
}

INLINE size_t OWN(locate)(const ELEMENT *block, size_t size, KEY key,
                          gm_order order) {
  KEY first = WORST;
  KEY position = 0;
#pragma GCC unroll 8
  for (size_t k = 0; k < size; k++, position++) {
    const KEY found = position | (KEY_OF(block[k], order) == key ? 0 : WORST);
    first = OWN(lower)(first, found);
  }
  return first;
}

/* The position of the one key within the margin of `low`, or else `size`. */
INLINE size_t OWN(sole_contender)(const KEY *keys, size_t size, KEY low,
                                  gm_order order) {
  const uint32_t margin = gm_key_margin(order.kind);
  uint32_t sum = 0;
#pragma GCC unroll 8
  for (uint32_t k = 0; k < size; k++)
    sum += (uint32_t)(keys[k] - low) <= margin ? (uint32_t)size + k : 0;
  return gm_least(sum - size, size);
}

/* Holds a complex block against the best of the blocks before it. */
INLINE size_t OWN(contest)(const ELEMENT *column, size_t best, KEY best_key,
                           size_t start, size_t size, const KEY *keys, KEY low,
                           gm_order order) {
  const size_t sole = start + OWN(sole_contender)(keys, size, low, order);
  if (sole == start + size)
    return gm_settle(
        order, (gm_contenders){column, 1, start, start + size, low}, best);
  if (low < best_key && !gm_is_near_tie(low, best_key, order))
    return sole;
  return sole != best && gm_beats(order, &column[sole], &column[best]) ? sole
                                                                       : best;
}

/* The last block overlaps the one before, so that every loop has a fixed size.
 */
INLINE size_t OWN(scan_column)(const ELEMENT *column, size_t length,
                               size_t size, gm_order order) {
  KEY keys[MAX_BLOCK];
  KEY best_key = WORST;
  size_t best = 0; /* a block's start; for complex data, the winner itself */
  for (size_t next = 0; next < length; next += size) {
    const size_t start = gm_least(next, length - size);
    prefetch(column + start, PREFETCH_BYTES, size * sizeof *column);
    const KEY low = OWN(lowest)(column + start, size, keys, order);
    if (!IS_COMPLEX)
      best = low < best_key ? start : best;
    else if (low < best_key || gm_is_near_tie(best_key, low, order))
      best =
          OWN(contest)(column, best, best_key, start, size, keys, low, order);
    best_key = OWN(lower)(best_key, low);
  }
  return IS_COMPLEX ? best
                    : best + OWN(locate)(column + best, size, best_key, order);
}

INLINE void OWN(reduce_columns)(const ELEMENT *data, gm_shape shape,
                                size_t size, gm_winners out, gm_order order) {
  for (size_t k = 0; k < shape.count; k++, data += shape.length)
    OWN(emit)
  (out, k, data, 1, OWN(scan_column)(data, shape.length, size, order));
}
