/* Reduces strided slices of one element type.  A panel is a set of neighbouring
   slices that are searched together, with one slice in each vector lane.

   A panel is read one band at a time.  A band is one row, or several rows if
   one is too narrow to fill a vector.  In that case a slice has a lane for each
   row of the band, and its lanes are joined at the end.  A round is a run of up
   to ROUND_ROWS bands. */

#define PANEL (PANEL_BYTES / sizeof(ELEMENT))

/* With AVX2, comparing numbers takes a third less time than making keys.  With
   SSE2 the compiler would not vectorise it for doubles. */
#define LANES_HOLD_NUMBERS (BY_NUMBER && VECTOR_BYTES > 2 * sizeof(ELEMENT))

typedef struct {
  _Alignas(LINE_BYTES) KEY key[PANEL];
  KEY position[PANEL]; /* the band of `key` in this round, from 1; else 0 */
  KEY runner_up[IS_COMPLEX ? PANEL : LINE_BYTES];
  uint32_t band[PANEL];
} own(lanes);

typedef struct {
  own(lanes) lanes[2];
  SUM sum[PARTS][PANEL]; /* of this round */
  double total[PARTS][PANEL];
} own(panel);

INLINE void own(offer_to_lane)(own(lanes) * lanes, size_t k,
                               const ELEMENT *band, size_t pitch, size_t bands,
                               KEY position, gm_order order) {
  KEY best = lanes->key[k];
  KEY best_position = lanes->position[k];
  KEY runner_up = IS_COMPLEX ? lanes->runner_up[k] : 0;
#pragma GCC unroll 4
  for (size_t b = 0; b < bands; b++) {
    const KEY key = KEY_OF(band[b * pitch + k], order);
    runner_up = own(lower)(runner_up, key < best ? best : key);
    best_position = key < best ? (KEY)(position + b) : best_position;
    best = own(lower)(key, best);
  }
  lanes->key[k] = best;
  lanes->position[k] = best_position;
  if (IS_COMPLEX)
    lanes->runner_up[k] = runner_up;
}

#ifdef REAL
/* Here the lane holds a number (negated for the reverse order) in place of its
   key.  It starts as a NaN, which any number beats. */
INLINE void own(offer_numbers_to_lane)(own(lanes) * lanes, size_t k,
                                       const ELEMENT *band, size_t pitch,
                                       size_t bands, KEY position,
                                       gm_order order) {
  ELEMENT best = lanes->key[k];
  KEY best_position = lanes->position[k];
#pragma GCC unroll 4
  for (size_t b = 0; b < bands; b++) {
    const ELEMENT x = own(oriented)(band[b * pitch + k], order);
    const bool is_no_better = own(number)(x) >= own(number)(best);
    const bool is_nan = isnan(own(number)(band[b * pitch + k]));
    const bool wins = !is_no_better & !is_nan;
    /* Uses a mask, because with one band the compiler would turn two
       conditionals into a branch. */
    best ^= (best ^ x) & -(ELEMENT)wins;
    best_position = wins ? (KEY)(position + b) : best_position;
  }
  lanes->key[k] = best;
  lanes->position[k] = best_position;
}
#endif

INLINE void own(add_to_lane)(own(panel) * panel, size_t sides, size_t k,
                             const ELEMENT *band, size_t pitch, size_t bands,
                             gm_order order) {
#pragma GCC unroll 2
  for (size_t part = 0; part < (sides - 1) * PARTS; part++) {
    SUM sum = panel->sum[part][k];
#pragma GCC unroll 4
    for (size_t b = 0; b < bands; b++)
      sum += ADDEND_OF(band[b * pitch + k], part, order);
    panel->sum[part][k] = sum;
  }
}

INLINE void own(offer)(own(panel) *restrict panel, size_t sides, size_t first,
                       size_t width, const ELEMENT *restrict band, size_t pitch,
                       size_t bands, KEY position, gm_order order) {
#ifdef REAL
  if (LANES_HOLD_NUMBERS) {
#pragma GCC unroll 1
    for (size_t k = first; k < first + width; k++) {
      FOR_EACH_SIDE {
        own(offer_numbers_to_lane)(&panel->lanes[side], k, band, pitch, bands,
                                   position, SIDE_ORDER);
      }
      own(add_to_lane)(panel, sides, k, band, pitch, bands, order);
    }
    return;
  }
#endif
#pragma GCC unroll 1
  for (size_t k = first; k < first + width; k++) {
    FOR_EACH_SIDE {
      own(offer_to_lane)(&panel->lanes[side], k, band, pitch, bands, position,
                         SIDE_ORDER);
    }
    own(add_to_lane)(panel, sides, k, band, pitch, bands, order);
  }
}

INLINE void own(offer_several)(own(panel) * panel, size_t sides, size_t width,
                               const ELEMENT *band, size_t pitch, KEY position,
                               gm_order order) {
  const size_t strip = STRIP_BYTES / sizeof *band;
  /* The bands are read in strips of fixed width.  The last strip may overlap
     the previous one, unless the repeated elements would be summed twice or
     mistaken for near ties. */
  const bool overlaps = !IS_COMPLEX && sides == 1 && strip <= width;
  for (size_t next = 0; next < width; next += strip) {
    for (size_t b = 0; b < ROWS_AT_ONCE; b++)
      prefetch(band + b * pitch + next, ROWS_AT_ONCE * pitch * sizeof *band,
               STRIP_BYTES);
    if (next + strip <= width || overlaps)
      own(offer)(panel, sides, gm_min(next, width - strip), strip, band, pitch,
                 ROWS_AT_ONCE, position, order);
    else
      own(offer)(panel, sides, next, width - next, band, pitch, ROWS_AT_ONCE,
                 position, order);
  }
}

INLINE void own(open)(own(panel) * panel, size_t sides, size_t width) {
  FOR_EACH_SIDE {
    own(lanes) *lanes = &panel->lanes[side];
    memset(lanes->key, 0xff, width * sizeof(KEY));
    memset(lanes->position, 0, width * sizeof(KEY));
    memset(lanes->runner_up, 0xff, IS_COMPLEX * width * sizeof(KEY));
    memset(lanes->band, 0, width * sizeof(uint32_t));
  }
  for (size_t part = 0; part < (sides - 1) * PARTS; part++) {
    memset(panel->sum[part], 0, width * sizeof(SUM));
    memset(panel->total[part], 0, width * sizeof(double));
  }
}

/* The hot loop keeps band positions and sums in the narrowest types possible,
   so that a vector holds more of them.  This moves them into wide types after
   each round, before they can overflow. */
INLINE void own(end_round)(own(panel) * panel, size_t sides, size_t width,
                           uint32_t first_band) {
  FOR_EACH_SIDE {
    own(lanes) *lanes = &panel->lanes[side];
    for (size_t k = 0; k < width; k++) {
      const uint32_t position = (uint32_t)lanes->position[k];
      lanes->band[k] = position ? first_band + position - 1 : lanes->band[k];
      lanes->position[k] = 0;
    }
  }
  for (size_t part = 0; part < (sides - 1) * PARTS; part++)
    for (size_t k = 0; k < width; k++) {
      panel->total[part][k] += panel->sum[part][k];
      panel->sum[part][k] = 0;
    }
}

/* Searches `bands` bands of `width` elements.  The last band has only
   `last_width`. */
INLINE void own(sweep)(own(panel) * panel, size_t sides, const ELEMENT *data,
                       size_t pitch, size_t bands, size_t width,
                       size_t last_width, gm_order order) {
  own(open)(panel, sides, width);
  const size_t whole = bands - (last_width < width);
  for (size_t first = 0; first < bands; first += ROUND_ROWS) {
    const size_t end = gm_min(first + ROUND_ROWS, bands);
    size_t b = first;
    for (; b + ROWS_AT_ONCE <= gm_min(end, whole); b += ROWS_AT_ONCE)
      own(offer_several)(panel, sides, width, data + b * pitch, pitch,
                         (KEY)(b - first + 1), order);
    for (; b < end; b++)
      own(offer)(panel, sides, 0, b < whole ? width : last_width,
                 data + b * pitch, 0, 1, (KEY)(b - first + 1), order);
    own(end_round)(panel, sides, width, (uint32_t)first);
  }
}

/* Joins the lanes of each slice into its first lane.  Afterwards `band` holds
   the winner's row. */
INLINE void own(join_lanes)(own(lanes) * lanes, size_t slices, size_t band_rows,
                            gm_order order) {
#ifdef REAL
  for (size_t k = 0; LANES_HOLD_NUMBERS && k < slices * band_rows; k++)
    lanes->key[k] = KEY_OF(own(oriented)(lanes->key[k], order), order);
#else
  (void)order;
#endif
  for (size_t s = 0; s < slices; s++) {
    KEY best = lanes->key[s];
    size_t best_row = lanes->band[s] * band_rows;
    for (size_t f = 1, k = s + slices; f < band_rows; f++, k += slices) {
      const KEY key = lanes->key[k];
      const size_t row = lanes->band[k] * band_rows + f;
      if (IS_COMPLEX)
        lanes->runner_up[s] =
            gm_min32(gm_min32(lanes->runner_up[s], lanes->runner_up[k]),
                     gm_max32(best, key));
      const bool wins = (key < best) | ((key == best) & (row < best_row));
      best = wins ? key : best;
      best_row = wins ? row : best_row;
    }
    lanes->key[s] = best;
    lanes->band[s] = (uint32_t)best_row;
  }
}

/* Chooses how many rows make a band.  A band should fill whole vectors, yet
   leave enough bands to repay joining the lanes.  Long slices get wider bands,
   since memory is slow when the bands being read share a 4 KiB page. */
INLINE size_t own(choose_band_rows)(size_t slices, size_t pitch, size_t axis) {
  if (slices != pitch)
    return 1;
  const size_t band_rows =
      gm_max(gm_min(BAND_BYTES / sizeof(ELEMENT) / slices,
                    axis / ((size_t)2 * ROWS_AT_ONCE)),
             gm_min(PANEL / slices, axis / MIN_WIDE_BANDS));
  return band_rows >= LINE_BYTES ? band_rows - band_rows % LINE_BYTES
                                 : gm_max(band_rows, 1);
}

INLINE void own(emit_lanes)(const own(lanes) * lanes, const ELEMENT *data,
                            size_t slices, size_t pitch, size_t axis,
                            gm_winners out, size_t first, gm_order order) {
  for (size_t s = 0; s < slices; s++) {
    size_t row = lanes->band[s];
    if (IS_COMPLEX && gm_is_near_tie(lanes->key[s], lanes->runner_up[s], order))
      row = gm_resolve_near_tie(
          order, (gm_candidates){data + s, pitch, 1, axis, lanes->key[s]}, 0);
    own(emit)(out, first + s, data + s, pitch, row);
  }
}

/* Reduces at most PANEL slices, and writes their results to `out` from position
   `first`. */
static TARGET void own(reduce_panel)(const ELEMENT *data, size_t slices,
                                     size_t pitch, size_t axis,
                                     const gm_results *out, size_t first,
                                     gm_order order) {
  own(panel) panel;
  const size_t band_rows = own(choose_band_rows)(slices, pitch, axis);
  SPECIALISE(own(sweep)(&panel, sides, data, band_rows * pitch,
                        gm_ceil_div(axis, band_rows), band_rows * slices,
                        ((axis - 1) % band_rows + 1) * slices, order));

  for (size_t side = 0; side < gm_sides(out); side++) {
    if (band_rows > 1)
      own(join_lanes)(&panel.lanes[side], slices, band_rows, SIDE_ORDER);
    own(emit_lanes)(&panel.lanes[side], data, slices, pitch, axis,
                    gm_side(out, side), first, SIDE_ORDER);
  }
  for (size_t s = 0; out->field[GM_TOTALS] && s < slices; s++)
    own(emit_total)(out, first + s, &panel.total[0][s], PANEL, band_rows,
                    slices, axis, order);
}

INLINE void own(regroup)(ELEMENT *rows, size_t width, const ELEMENT *data,
                         gm_shape shape, size_t pitch, size_t pages) {
  const size_t page = shape.axis * pitch;
  if (pitch == shape.inner && page * sizeof *data >= LINE_BYTES)
    prefetch_onwards(data, pages * page * sizeof *data);
  for (size_t row = 0; row < shape.axis; row++)
    for (size_t s = 0; s < shape.inner; s++) {
      const ELEMENT *from = data + row * pitch + s;
#pragma GCC unroll 4
      for (size_t p = 0; p < pages; p++)
        rows[row * width + p * shape.inner + s] = from[p * page];
    }
}

/* The rows of small pages, such as short columns, cannot fill a vector.  So
   many pages are first regrouped in a buffer, with their corresponding rows
   side by side, and then reduced as one panel. */
INLINE void own(reduce_small_pages)(const ELEMENT *data, gm_shape shape,
                                    size_t pitch, const gm_results *out,
                                    gm_order order) {
  const size_t page = shape.axis * pitch;
  const size_t width =
      gm_min(REGROUPED_SLICES, REGROUPED_BYTES / sizeof *data / shape.axis);
  const size_t group = width / shape.inner;
  /* Pages of a cache line or more are regrouped a few at a time, or every load
     would miss the cache. */
  const size_t batch =
      page * sizeof *data < LINE_BYTES ? group : REGROUPED_BATCH;
  _Alignas(LINE_BYTES) ELEMENT rows[REGROUPED_BYTES / sizeof *data];
  for (size_t first = 0; first < shape.outer; first += group) {
    const size_t pages = gm_min(group, shape.outer - first);
    for (size_t p = 0; p < pages; p += batch)
      own(regroup)(rows + p * shape.inner, width, data + (first + p) * page,
                   shape, pitch, gm_min(batch, pages - p));
    own(reduce_panel)(rows, pages * shape.inner, width, shape.axis, out,
                      first * shape.inner, order);
  }
}

INLINE void own(reduce_large_pages)(const ELEMENT *data, gm_shape shape,
                                    size_t pitch, const gm_results *out,
                                    gm_order order) {
  for (size_t page = 0; page < shape.outer; page++)
    for (size_t s = 0; s < shape.inner; s += PANEL)
      own(reduce_panel)(data + page * shape.axis * pitch + s,
                        gm_min(PANEL, shape.inner - s), pitch, shape.axis, out,
                        page * shape.inner + s, order);
}
