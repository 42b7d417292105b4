/* The scan for one exact KIND of element, and what is built from it. */

/* The best so far in each of `lanes` neighbouring slices. */
typedef struct {
  KEY *restrict key;
  ELEMENT *restrict value;
  double *restrict index;
  size_t lanes;
  gm_order order;
} own(leaders);

INLINE void own(offer_lanes)(own(leaders) best, const ELEMENT *restrict row,
                             double index, offer_terms terms) {
  for (size_t k = 0; k < best.lanes; k++) {
    const ELEMENT x = row[k];
    const KEY key = KEY_OF(x, best.order);
    const bool wins =
        terms == ALWAYS ||
        (terms == IF_BETTER ? key < best.key[k] : key <= best.key[k]);
    best.key[k] = wins ? key : best.key[k];
    best.value[k] = wins ? x : best.value[k];
    best.index[k] = wins ? index : best.index[k];
  }
}

/* Under IF_BETTER, the winners that `out` holds stay unless they are beaten. */
INLINE void own(put)(own(leaders) best, const gm_view *out, ptrdiff_t offset,
                     offer_terms terms) {
  ELEMENT *restrict values = (ELEMENT *)out->data + offset;
  if (out->indices) {
    double *restrict indices = out->indices + offset;
    for (size_t k = 0; k < best.lanes; k++)
      indices[k] =
          terms == ALWAYS || best.key[k] < KEY_OF(values[k], best.order)
              ? best.index[k]
              : indices[k];
  }
  for (size_t k = 0; k < best.lanes; k++)
    values[k] = terms == ALWAYS || best.key[k] < KEY_OF(values[k], best.order)
                    ? best.value[k]
                    : values[k];
}

INLINE void own(offer_row)(own(leaders) best, const gm_scan *scan, gm_box at,
                           ptrdiff_t row, offer_terms terms) {
  const size_t inside = gm_nearest_row(&scan->in, row);
  own(offer_lanes)(best,
                   (const ELEMENT *)scan->in.data +
                       gm_offset(&scan->in, at.slice, inside, at.page),
                   scan->origin + scan->direction * (double)(int64_t)inside,
                   terms);
}

/* A lone slice is searched a segment at a time, by loops that vectorise. */
INLINE bool own(has_segments)(own(leaders) best, const gm_view *view) {
  return best.lanes == 1 && labs(view->stride[GM_ROWS]) == 1;
}

INLINE KEY own(segment_key)(const gm_scan *scan, gm_box at, size_t row) {
  return own(lowest_key)((const ELEMENT *)scan->in.data +
                             segment_start(&scan->in, at, row),
                         1, SCAN_SEGMENT, scan->order);
}

INLINE void own(fill_segment)(own(leaders) best, const gm_view *out, gm_box at,
                              size_t row) {
  const ptrdiff_t start = segment_start(out, at, row);
  for (ptrdiff_t k = 0; k < SCAN_SEGMENT; k++)
    ((ELEMENT *)out->data)[start + k] = best.value[0];
  for (ptrdiff_t k = 0; out->indices && k < SCAN_SEGMENT; k++)
    out->indices[start + k] = best.index[0];
}

/* Offers the rows from `first` to `end` - 1: of whole segments, only the
   best. */
INLINE void own(offer_rows)(own(leaders) best, const gm_scan *scan, gm_box at,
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

/* The scan itself: offers `count` rows from `row`, forwards or backwards by
   `step`, and after each puts the leaders in the next row of `out`.  An earlier
   row keeps a tie either way. */
INLINE void own(sweep_rows)(own(leaders) best, const gm_scan *scan, gm_box at,
                            ptrdiff_t row, ptrdiff_t step, size_t count,
                            ptrdiff_t offset, offer_terms terms) {
  for (size_t k = 0; k < count;
       k++, row += step, offset += step * scan->out.stride[GM_ROWS]) {
    own(offer_row)(best, scan, at, row, step > 0 ? IF_BETTER : UNLESS_WORSE);
    own(put)(best, &scan->out, offset, terms);
  }
}

/* A segment with no new winner, as most are in unordered data, is just
   filled. */
INLINE void own(scan_onwards)(own(leaders) best, const gm_scan *scan, gm_box at,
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

INLINE own(leaders) own(lane)(own(leaders) best, size_t k) {
  return (own(leaders)){best.key + k, best.value + k, best.index + k, 1,
                        best.order};
}

INLINE void own(offer_middle)(own(leaders) best, const gm_scan *scan, gm_box at,
                              size_t number) {
  for (size_t k = 0; k < best.lanes; k++, at.slice++) {
    const ptrdiff_t offset =
        gm_offset(&scan->middles, at.slice, number, at.page);
    own(offer_row)(own(lane)(best, k), scan, at,
                   (ptrdiff_t)gm_middle_row(scan, at.slice, offset, at.page),
                   IF_BETTER);
  }
}

/* From here on, `at` names the first slice, the page, and in `row` the part. */
INLINE void own(scan_part)(own(leaders) best, const gm_scan *scan, gm_box at) {
  const size_t start = at.row * scan->part;
  const size_t count = gm_min(scan->part, scan->out.extent[GM_ROWS] - start);

  if (scan->width == GM_RUNNING) {
    const gm_view *lead = &scan->lead;
    own(offer_row)(best, scan, at, 0, ALWAYS);
    for (size_t k = 0; lead->data && k < best.lanes; k++) {
      const ptrdiff_t place = gm_offset(lead, at.slice + k, 0, at.page);
      own(offer_lanes)(own(lane)(best, k), (const ELEMENT *)lead->data + place,
                       lead->indices ? lead->indices[place] : 0, UNLESS_WORSE);
    }
    if (at.row > 0)
      own(offer_middle)(best, scan, at, at.row - 1);
    own(scan_onwards)(best, scan, at, start, start + count);
    return;
  }

  /* All the windows of a part share one row, the pivot.  A sweep back from it
     gives each window the winner up to the pivot, and a sweep forward offers it
     the rest. */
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

INLINE void own(summarise_part)(own(leaders) best, const gm_scan *scan,
                                gm_box at) {
  const ptrdiff_t first = scan->first + (ptrdiff_t)(at.row * scan->part);
  own(offer_row)(best, scan, at, first, ALWAYS);
  own(offer_rows)(best, scan, at, first, first + (ptrdiff_t)scan->width);
  own(put)(best, &scan->out, gm_offset(&scan->out, at.slice, at.row, at.page),
           ALWAYS);
}

/* A few slices go one by one, with their leaders in registers. */
#define FOR_EACH_PART(work)                                                    \
  do {                                                                         \
    KEY keys[GM_CHUNK_SLICES], key;                                            \
    ELEMENT values[GM_CHUNK_SLICES], value;                                    \
    double indices[GM_CHUNK_SLICES], index;                                    \
    scan.order = gm_by_value(scan.order);                                      \
    const own(leaders)                                                         \
        many = {keys, values, indices, chunk.shape.inner, scan.order};         \
    const own(leaders) one = {&key, &value, &index, 1, scan.order};            \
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
  /* A copy, which no store can alias. */
  gm_scan scan = *shared;
  FOR_EACH_PART(own(scan_part));
}

static TARGET void own(summarise)(const gm_summary *summary, gm_box chunk) {
  gm_scan scan = {summary->order, summary->in,          summary->out,
                  summary->first, summary->part,        .origin = 1,
                  .direction = 1, .part = summary->step};
  FOR_EACH_PART(own(summarise_part));
}

/* A column of a table is a sweep back from its diagonal. */
static TARGET void own(tabulate)(const gm_table *table, gm_box chunk) {
  gm_scan scan = {gm_by_value(table->order), table->in, table->out, .origin = 1,
                  .direction = 1};
  scan.out.stride[GM_ROWS] = 1;
  KEY key;
  ELEMENT value;
  double index;
  const own(leaders) best = {&key, &value, &index, 1, scan.order};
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
