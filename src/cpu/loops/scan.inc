/* Running and moving minima, for one element type with exact keys.  Summaries
   and tables are built from the same loops.  A part is a run of rows that is
   scanned independently of the rest, as ops/scan/levels.h describes. */

/* The best so far in each of `lanes` neighbouring slices. */
typedef struct {
  KEY *restrict key;
  ELEMENT *restrict value;
  double *restrict index;
  size_t lanes;
  gm_order order;
} own(winners);

INLINE void own(offer_lanes)(own(winners) best, const ELEMENT *restrict row,
                             double index, update_rule rule) {
  for (size_t k = 0; k < best.lanes; k++) {
    const ELEMENT x = row[k];
    const KEY key = KEY_OF(x, best.order);
    const bool wins =
        rule == ALWAYS ||
        (rule == IF_BETTER ? key < best.key[k] : key <= best.key[k]);
    best.key[k] = wins ? key : best.key[k];
    best.value[k] = wins ? x : best.value[k];
    best.index[k] = wins ? index : best.index[k];
  }
}

/* Writes the winners to `out`.  With IF_BETTER, a winner that is already in
   `out` stays unless it is beaten. */
INLINE void own(put)(own(winners) best, const gm_view *out, ptrdiff_t offset,
                     update_rule rule) {
  ELEMENT *restrict values = (ELEMENT *)out->data + offset;
  if (out->indices) {
    double *restrict indices = out->indices + offset;
    for (size_t k = 0; k < best.lanes; k++)
      indices[k] = rule == ALWAYS || best.key[k] < KEY_OF(values[k], best.order)
                       ? best.index[k]
                       : indices[k];
  }
  for (size_t k = 0; k < best.lanes; k++)
    values[k] = rule == ALWAYS || best.key[k] < KEY_OF(values[k], best.order)
                    ? best.value[k]
                    : values[k];
}

INLINE void own(offer_row)(own(winners) best, const gm_scan *scan, gm_box at,
                           ptrdiff_t row, update_rule rule) {
  const size_t inside = gm_nearest_row(&scan->in, row);
  own(offer_lanes)(best,
                   (const ELEMENT *)scan->in.data +
                       gm_offset(&scan->in, at.slice, inside, at.page),
                   scan->origin + scan->direction * (double)(int64_t)inside,
                   rule);
}

/* A single contiguous slice cannot be vectorised across slices, so it is
   searched in segments of SCAN_SEGMENT rows. */
INLINE bool own(has_segments)(own(winners) best, const gm_view *view) {
  return best.lanes == 1 && labs(view->stride[GM_ROWS]) == 1;
}

INLINE KEY own(segment_key)(const gm_scan *scan, gm_box at, size_t row) {
  return own(lowest_key)((const ELEMENT *)scan->in.data +
                             segment_start(&scan->in, at, row),
                         1, SCAN_SEGMENT, scan->order);
}

INLINE void own(fill_segment)(own(winners) best, const gm_view *out, gm_box at,
                              size_t row) {
  const ptrdiff_t start = segment_start(out, at, row);
  for (ptrdiff_t k = 0; k < SCAN_SEGMENT; k++)
    ((ELEMENT *)out->data)[start + k] = best.value[0];
  for (ptrdiff_t k = 0; out->indices && k < SCAN_SEGMENT; k++)
    out->indices[start + k] = best.index[0];
}

/* Updates `best` with rows `first` to `end` - 1.  Whole segments are compared
   by their lowest keys, and only the best segment is then read row by row. */
INLINE void own(offer_rows)(own(winners) best, const gm_scan *scan, gm_box at,
                            ptrdiff_t first, ptrdiff_t end) {
  if (first >= end)
    return;
  size_t row = gm_nearest_row(&scan->in, first);
  const size_t stop = gm_nearest_row(&scan->in, end - 1) + 1;
  if (own(has_segments)(best, &scan->in)) {
    KEY low = best.key[0];
    size_t winner = row;
    for (; row + SCAN_SEGMENT <= stop; row += SCAN_SEGMENT) {
      const KEY key = own(segment_key)(scan, at, row);
      winner = key < low ? row : winner;
      low = key < low ? key : low;
    }
    for (; low < best.key[0]; winner++)
      own(offer_row)(best, scan, at, (ptrdiff_t)winner, IF_BETTER);
  }
  for (; row < stop; row++)
    own(offer_row)(best, scan, at, (ptrdiff_t)row, IF_BETTER);
}

/* Visits `count` rows from `row`, forwards or backwards as `increment` is 1 or
   -1, and writes the winners to the next row of `out` after each.  In both
   directions the earlier row wins a tie. */
INLINE void own(sweep_rows)(own(winners) best, const gm_scan *scan, gm_box at,
                            ptrdiff_t row, ptrdiff_t increment, size_t count,
                            ptrdiff_t offset, update_rule rule) {
  for (size_t k = 0; k < count;
       k++, row += increment, offset += increment * scan->out.stride[GM_ROWS]) {
    own(offer_row)(best, scan, at, row,
                   increment > 0 ? IF_BETTER : UNLESS_WORSE);
    own(put)(best, &scan->out, offset, rule);
  }
}

/* In unordered data most segments contain no new winner, so their outputs are
   simply filled with the current one. */
INLINE void own(scan_onwards)(own(winners) best, const gm_scan *scan, gm_box at,
                              size_t row, size_t end) {
  const bool segments =
      own(has_segments)(best, &scan->in) && own(has_segments)(best, &scan->out);
  for (size_t count; row < end; row += count) {
    const bool whole = segments && row + SCAN_SEGMENT <= end;
    count = whole ? SCAN_SEGMENT : end - row;
    if (whole && own(segment_key)(scan, at, row) >= best.key[0])
      own(fill_segment)(best, &scan->out, at, row);
    else
      own(sweep_rows)(best, scan, at, (ptrdiff_t)row, 1, count,
                      gm_offset(&scan->out, at.slice, row, at.page), ALWAYS);
  }
}

INLINE own(winners) own(lane)(own(winners) best, size_t k) {
  return (own(winners)){best.key + k, best.value + k, best.index + k, 1,
                        best.order};
}

/* Updates `best` with the winner of a middle, which is the run of rows that all
   the windows of a part share.  That winner comes from the summary. */
INLINE void own(offer_middle)(own(winners) best, const gm_scan *scan, gm_box at,
                              size_t number) {
  for (size_t k = 0; k < best.lanes; k++, at.slice++) {
    const ptrdiff_t offset =
        gm_offset(&scan->middles, at.slice, number, at.page);
    own(offer_row)(own(lane)(best, k), scan, at,
                   (ptrdiff_t)gm_middle_row(scan, at.slice, offset, at.page),
                   IF_BETTER);
  }
}

/* In this function and the next, `at.slice` is the first slice and `at.row` is
   the number of the part. */
INLINE void own(scan_part)(own(winners) best, const gm_scan *scan, gm_box at) {
  const size_t start = at.row * scan->part;
  const size_t count = gm_min(scan->part, scan->out.extent[GM_ROWS] - start);

  if (scan->width == GM_RUNNING) {
    const gm_view *carry_in = &scan->carry_in;
    own(offer_row)(best, scan, at, 0, ALWAYS);
    for (size_t k = 0; carry_in->data && k < best.lanes; k++) {
      const ptrdiff_t place = gm_offset(carry_in, at.slice + k, 0, at.page);
      own(offer_lanes)(
          own(lane)(best, k), (const ELEMENT *)carry_in->data + place,
          carry_in->indices ? carry_in->indices[place] : 0, UNLESS_WORSE);
    }
    if (at.row > 0)
      own(offer_middle)(best, scan, at, at.row - 1);
    own(scan_onwards)(best, scan, at, start, start + count);
    return;
  }

  /* All the windows of a part share one row, the pivot.  A backward sweep from
     the pivot gives each window the winner of its rows up to the pivot.  A
     forward sweep then merges in its rows after the pivot. */
  const ptrdiff_t offset = gm_offset(&scan->out, at.slice, start, at.page);
  const ptrdiff_t first = scan->first + (ptrdiff_t)start;
  const ptrdiff_t pivot = first + (ptrdiff_t)count - 1;
  const ptrdiff_t last = first + (ptrdiff_t)scan->width - 1;
  own(offer_row)(best, scan, at, pivot, ALWAYS);
  own(sweep_rows)(best, scan, at, pivot, -1, count,
                  offset + ((ptrdiff_t)count - 1) * scan->out.stride[GM_ROWS],
                  ALWAYS);
  own(offer_row)(best, scan, at, pivot, ALWAYS);
  ptrdiff_t unread = pivot + 1;
  if (scan->middle_parts > 0) {
    own(offer_rows)(best, scan, at, unread, first + (ptrdiff_t)scan->part);
    own(offer_middle)(best, scan, at, at.row);
    unread = first + (ptrdiff_t)((scan->middle_parts + 1) * scan->part);
  }
  own(offer_rows)(best, scan, at, unread, last);
  own(sweep_rows)(best, scan, at, last, 1, count, offset, IF_BETTER);
}

INLINE void own(summarise_part)(own(winners) best, const gm_scan *scan,
                                gm_box at) {
  const ptrdiff_t first = scan->first + (ptrdiff_t)(at.row * scan->part);
  own(offer_row)(best, scan, at, first, ALWAYS);
  own(offer_rows)(best, scan, at, first, first + (ptrdiff_t)scan->width);
  own(put)(best, &scan->out, gm_offset(&scan->out, at.slice, at.row, at.page),
           ALWAYS);
}

/* Runs `work` on each part in the chunk.  Fewer than MIN_SCAN_LANES slices are
   taken one at a time, which keeps the winner in registers. */
#define FOR_EACH_PART(work)                                                    \
  do {                                                                         \
    KEY keys[GM_CHUNK_SLICES], key;                                            \
    ELEMENT values[GM_CHUNK_SLICES], value;                                    \
    double indices[GM_CHUNK_SLICES], index;                                    \
    scan.order = gm_by_value(scan.order);                                      \
    const own(winners)                                                         \
        many = {keys, values, indices, chunk.shape.inner, scan.order};         \
    const own(winners) one = {&key, &value, &index, 1, scan.order};            \
    for (gm_box at = chunk; at.page < chunk.page + chunk.shape.outer;          \
         at.page++)                                                            \
      for (at.row = chunk.row; at.row < chunk.row + chunk.shape.axis;          \
           at.row++)                                                           \
        if (many.lanes >= MIN_SCAN_LANES)                                      \
          work(many, &scan, at);                                               \
        else                                                                   \
          for (at.slice = chunk.slice; at.slice < chunk.slice + many.lanes;    \
               at.slice++)                                                     \
            work(one, &scan, at);                                              \
  } while (0)

static TARGET void own(scan)(const gm_scan *shared, gm_box chunk) {
  /* A local copy, so the compiler knows that the stores cannot change it. */
  gm_scan scan = *shared;
  FOR_EACH_PART(own(scan_part));
}

static TARGET void own(summarise)(const gm_summary *summary, gm_box chunk) {
  gm_scan scan = {
      summary->order, summary->in, summary->out,   summary->first,
      summary->part,  .origin = 1, .direction = 1, .part = summary->stride};
  FOR_EACH_PART(own(summarise_part));
}

/* Each column of a table is a running minimum that goes backwards from the
   diagonal. */
static TARGET void own(tabulate)(const gm_table *table, gm_box chunk) {
  gm_scan scan = {gm_by_value(table->order), table->in, table->out, .origin = 1,
                  .direction = 1};
  scan.out.stride[GM_ROWS] = 1;
  KEY key;
  ELEMENT value;
  double index;
  const own(winners) best = {&key, &value, &index, 1, scan.order};
  const size_t inner = scan.in.extent[GM_SLICES];
  for (size_t page = chunk.page; page < chunk.page + chunk.shape.outer; page++)
    for (size_t column = chunk.row; column < chunk.row + chunk.shape.axis;
         column++) {
      const gm_box at = {.slice = page % inner, .page = page / inner};
      const size_t last = table->first + column;
      const size_t zeros = scan.in.extent[GM_ROWS] - 1 - last;
      const ptrdiff_t diagonal = gm_offset(&table->out, last, column, page);
      own(offer_row)(best, &scan, at, (ptrdiff_t)last, ALWAYS);
      own(sweep_rows)(best, &scan, at, (ptrdiff_t)last, -1, last + 1, diagonal,
                      ALWAYS);
      memset((ELEMENT *)scan.out.data + diagonal + 1, 0,
             zeros * sizeof(ELEMENT));
      if (scan.out.indices)
        memset(scan.out.indices + diagonal + 1, 0, zeros * sizeof(double));
    }
}

#undef FOR_EACH_PART
