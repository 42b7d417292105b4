/* Reduces contiguous slices (columns) of one element type.  A column is read in
   fixed-size blocks called segments.  The hot loop finds only the lowest key of
   each segment, and the winner's row is located afterwards by reading the best
   segment again. */

/* Sets low[side] to the lowest key of a segment.  A long segment is read as two
   halves at once, which shortens the chain of dependent minima.  Complex keys
   are slow to compute, so they are also saved in `keys`.

   A key in the reverse order is the complement of the forward key.  That would
   turn a skipped NaN into zero, the best key.  Adding `nan_key` (all ones)
   subtracts 1 from every key, which wraps that zero round to the worst. */
INLINE void own(lowest)(const ELEMENT *segment, size_t size, size_t sides,
                        KEY low[2], KEY keys[2][MAX_SEGMENT], gm_order order) {
#ifdef REAL
  if (BY_NUMBER) {
    own(lowest_number)(segment, size, sides, low, order);
    return;
  }
#endif
  const size_t far = size == LONG_SEGMENT ? size / 2 : 0;
  const KEY nan_key = HAS_NAN ? (KEY)order.nan_key : 0;
  KEY forward = WORST;
  KEY reverse = WORST;
#pragma GCC unroll 8
  for (size_t k = 0; k < size - far; k++) {
    const KEY first = KEY_OF(segment[k], order);
    const KEY second = KEY_OF(segment[k + far], order);
    if (IS_COMPLEX) {
      keys[0][k] = first;
      keys[0][k + far] = second;
    }
    forward = own(lower)(forward, own(lower)(first, second));
    reverse = own(lower)(
        reverse, own(lower)((KEY)(nan_key + ~first), (KEY)(nan_key + ~second)));
  }
  low[0] = forward;
  low[1] = HAS_NAN && forward == nan_key ? nan_key : (KEY)(reverse - nan_key);
  for (size_t k = 0; IS_COMPLEX && sides == 2 && k < size; k++)
    keys[1][k] = keys[0][k] == nan_key ? nan_key : (KEY)~keys[0][k];
}

/* Adds a segment to the totals, except for its first `skipped` elements, which
   overlap the previous segment.  Narrow integers are skipped by multiplying by
   0, since only AVX-512 can vectorise a conditional here.  Other types are
   summed as doubles in several lanes, since the compiler may not reorder a
   floating-point sum. */
INLINE void own(add_segment)(double totals[restrict 2][SHORT_SEGMENT],
                             const ELEMENT *segment, size_t size, KEY skipped,
                             gm_order order) {
  if (IS_NARROW) {
    KEY position = 0;
    SUM sum = 0;
#pragma GCC unroll 8
    for (size_t k = 0; k < size; k++, position++)
      sum += ADDEND_OF(segment[k], 0, order) * (position >= skipped);
    totals[0][0] += sum;
    return;
  }
  ELEMENT masked[MAX_SEGMENT];
  if (skipped > 0) {
    memcpy(masked, segment, size * sizeof *segment);
    segment = memset(masked, 0, skipped * sizeof *segment);
  }
  for (size_t first = 0; first < size; first += SHORT_SEGMENT)
#pragma GCC unroll 8
    for (size_t k = 0; k < SHORT_SEGMENT; k++) {
      totals[0][k] += ADDEND_OF(segment[first + k], 0, order);
      if (IS_COMPLEX)
        totals[1][k] += ADDEND_OF(segment[first + k], 1, order);
    }
}

INLINE size_t own(locate)(const ELEMENT *segment, size_t size, KEY key,
                          gm_order order) {
#ifdef REAL
  if (BY_NUMBER)
    return own(locate_number)(segment, size, key, order);
#endif
  KEY first = WORST;
  KEY position = 0;
#pragma GCC unroll 8
  for (size_t k = 0; k < size; k++, position++) {
    const KEY found = position | (KEY_OF(segment[k], order) == key ? 0 : WORST);
    first = own(lower)(first, found);
  }
  return first;
}

/* If exactly one key is within the near-tie margin of `low`, returns its
   position.  Otherwise returns `size`. */
INLINE size_t own(sole_candidate)(const KEY *keys, size_t size, KEY low,
                                  gm_order order) {
  const uint32_t margin = gm_key_margin(order.element_type);
  uint32_t sum = 0;
#pragma GCC unroll 8
  for (uint32_t k = 0; k < size; k++)
    sum += (uint32_t)(keys[k] - low) <= margin ? (uint32_t)size + k : 0;
  return gm_min(sum - size, size);
}

/* Merges a segment of complex elements with `best`, the winning row of the
   earlier segments, and returns the new winning row. */
INLINE size_t own(merge_segment)(const ELEMENT *column, size_t best,
                                 KEY best_key, size_t start, size_t size,
                                 const KEY *keys, KEY low, gm_order order) {
  const size_t sole = start + own(sole_candidate)(keys, size, low, order);
  if (sole == start + size)
    return gm_resolve_near_tie(
        order, (gm_candidates){column, 1, start, start + size, low}, best);
  if (low < best_key && !gm_is_near_tie(low, best_key, order))
    return sole;
  return sole != best && gm_beats(order, &column[sole], &column[best]) ? sole
                                                                       : best;
}

/* The last segment is moved back to overlap the previous one, so that the hot
   loops always have the same trip count. */
INLINE void own(search_column)(const ELEMENT *column, size_t axis, size_t size,
                               size_t sides, const gm_results *out,
                               size_t number, gm_order order) {
  const bool sums = sides == 2 && out->field[GM_TOTALS];
  KEY keys[2][MAX_SEGMENT];
  KEY best_key[2] = {WORST, WORST};
  size_t best[2] = {0, 0}; /* a segment's start; for complex data, the winner */
  double totals[2][SHORT_SEGMENT] = {{0}};
  for (size_t next = 0; next < axis; next += size) {
    const size_t start = gm_min(next, axis - size);
    prefetch_onwards(column + start, size * sizeof *column);
    KEY low[2];
    own(lowest)(column + start, size, sides, low, keys, order);
    FOR_EACH_SIDE {
      if (!IS_COMPLEX)
        best[side] = low[side] < best_key[side] ? start : best[side];
      else if (low[side] < best_key[side] ||
               gm_is_near_tie(best_key[side], low[side], order))
        best[side] =
            own(merge_segment)(column, best[side], best_key[side], start, size,
                               keys[side], low[side], SIDE_ORDER);
      best_key[side] = own(lower)(best_key[side], low[side]);
    }
    if (sums && start == next)
      own(add_segment)(totals, column + start, size, 0, order);
    else if (sums)
      own(add_segment)(totals, column + start, size, (KEY)(next - start),
                       order);
  }
  FOR_EACH_SIDE {
    if (!IS_COMPLEX)
      best[side] +=
          own(locate)(column + best[side], size, best_key[side], SIDE_ORDER);
    own(emit)(gm_side(out, side), number, column, 1, best[side]);
  }
  if (sums)
    own(emit_total)(out, number, *totals, SHORT_SEGMENT,
                    IS_NARROW ? 1 : SHORT_SEGMENT, 1, axis, order);
}

INLINE void own(reduce_columns_by)(const ELEMENT *data, gm_shape shape,
                                   size_t size, size_t sides, gm_results out,
                                   gm_order order) {
  for (size_t k = 0; k < shape.outer; k++, data += shape.axis)
    own(search_column)(data, shape.axis, size, sides, &out, k, order);
}

INLINE void own(reduce_columns)(const ELEMENT *data, gm_shape shape,
                                size_t sides, const gm_results *out,
                                gm_order order) {
  if (shape.axis >= LONG_SEGMENT)
    own(reduce_columns_by)(data, shape, LONG_SEGMENT, sides, *out, order);
  else if (BY_NUMBER && sides == 1) /* totals need fixed sizes */
    own(reduce_columns_by)(data, shape, shape.axis, sides, *out, order);
  else if (shape.axis >= MEDIUM_SEGMENT)
    own(reduce_columns_by)(data, shape, MEDIUM_SEGMENT, sides, *out, order);
  else
    own(reduce_columns_by)(data, shape, SHORT_SEGMENT, sides, *out, order);
}
