/* The top-k search of ops/top_k/top_k.h, for one element type with exact keys.
   rank_parts finds the lowest key in each part (a run of rows) of a slice.
   top_k then selects the k best elements from the k best parts, and sorts
   them. */

INLINE void own(lowest_of_lanes)(KEY *restrict low, const ELEMENT *restrict x,
                                 ptrdiff_t pitch, gm_shape shape,
                                 gm_order order) {
  memset(low, UINT8_MAX, shape.inner * sizeof *low);
  for (size_t row = 0; row < shape.axis; row++, x += pitch) {
    prefetch(x, 2 * (size_t)pitch * sizeof *x, shape.inner * sizeof *x);
    for (size_t k = 0; k < shape.inner; k++) {
      const KEY key = KEY_OF(x[k], order);
      low[k] = key < low[k] ? key : low[k];
    }
  }
}

INLINE KEY own(lowest_of_column)(const ELEMENT *x, size_t rows,
                                 gm_order order) {
  const size_t segment = LONG_SEGMENT_BYTES / sizeof *x;
  KEY low = (KEY) ~(KEY)0;
  for (size_t row = 0; row < rows; row += segment) {
    const size_t count = gm_min(segment, rows - row);
    prefetch_onwards(x + row, count * sizeof *x);
    const KEY key = own(lowest_key)(x + row, 1, count, order);
    low = key < low ? key : low;
  }
  return low;
}

static TARGET void own(rank_parts)(const gm_top_k_plan *shared, gm_box chunk) {
  /* A local copy, so the compiler knows that the stores cannot change it. */
  const gm_top_k_plan plan = *shared;
  const gm_order order = gm_by_value(plan.top_k.order);
  const gm_view *in = &plan.top_k.in;
  for (size_t page = chunk.page; page < chunk.page + chunk.shape.outer; page++)
    for (size_t part = chunk.row; part < chunk.row + chunk.shape.axis; part++) {
      const size_t rows =
          gm_min(plan.part, in->extent[GM_ROWS] - part * plan.part);
      const ELEMENT *x = (const ELEMENT *)in->data +
                         gm_offset(in, chunk.slice, part * plan.part, page);
      KEY *low = (KEY *)plan.part_keys.data +
                 gm_offset(&plan.part_keys, chunk.slice, part, page);
      if (in->stride[GM_ROWS] == 1) {
        *low = own(lowest_of_column)(x, rows, order);
      } else if (chunk.shape.inner >= MIN_SCAN_LANES) {
        own(lowest_of_lanes)(low, x, in->stride[GM_ROWS],
                             (gm_shape){chunk.shape.inner, rows, 1}, order);
      } else {
        for (size_t k = 0; k < chunk.shape.inner; k++)
          low[k] = own(lowest_key)(x + k, in->stride[GM_ROWS], rows, order);
      }
    }
}

typedef struct {
  KEY *restrict key;
  uint32_t *restrict row;
} own(list);

/* Radix select: returns the key whose rank, counted from 1, is `*rank`.  On
   return `*rank` is its rank among the keys equal to it.  Each round spreads
   the keys over buckets and keeps one bucket, so the time is linear for any
   data. */
INLINE KEY own(key_of_rank)(const KEY *keys, size_t count, size_t *rank,
                            KEY *scratch) {
  for (;; keys = scratch) {
    KEY low = keys[0], high = low;
    for (size_t k = 0; k < count; k++) {
      low = keys[k] < low ? keys[k] : low;
      high = keys[k] > high ? keys[k] : high;
    }
    if (low == high)
      return low;
    unsigned shift = 0;
    for (KEY excess = (high - low) / BUCKETS; excess > 0; excess /= 4)
      shift += 2;

    uint32_t sizes[BUCKETS] = {0};
    for (size_t k = 0; k < count; k++)
      sizes[(KEY)(keys[k] - low) >> shift]++;
    KEY bucket = 0;
    for (; sizes[bucket] < *rank; bucket++)
      *rank -= sizes[bucket];
    size_t kept = 0;
    for (size_t k = 0; k < count; k++) {
      const KEY key = scratch[kept] = keys[k];
      kept += (KEY)(key - low) >> shift == bucket;
    }
    count = kept;
  }
}

/* Moves the `wanted` best entries to the front, keeping their relative
   order. */
static TARGET void own(keep_best)(own(list) list, size_t count, size_t wanted,
                                  KEY *scratch) {
  size_t ties = wanted;
  const KEY bound = own(key_of_rank)(list.key, count, &ties, scratch);
  for (size_t k = 0, kept = 0; kept < wanted; k++) {
    const KEY key = list.key[kept] = list.key[k];
    const bool tied = (key == bound) & (ties > 0);
    list.row[kept] = list.row[k];
    ties -= tied;
    kept += (key < bound) | tied;
  }
}

INLINE void own(insertion_sort)(own(list) list, size_t first, size_t end) {
  for (size_t k = first + 1; k < end; k++) {
    const KEY key = list.key[k];
    const uint32_t row = list.row[k];
    size_t place = k;
    for (; place > first && key < list.key[place - 1]; place--) {
      list.key[place] = list.key[place - 1];
      list.row[place] = list.row[place - 1];
    }
    list.key[place] = key;
    list.row[place] = row;
  }
}

INLINE void own(merge_runs)(own(list) to, own(list) from, size_t first,
                            size_t middle, size_t end) {
  size_t left = first, right = middle, k = first;
  for (; left < middle && right < end; k++) {
    const bool overtakes = from.key[right] < from.key[left];
    /* Uses a mask, since a branch here is mispredicted half of the time. */
    const size_t source = left + ((right - left) & -(size_t)overtakes);
    to.key[k] = from.key[source];
    to.row[k] = from.row[source];
    right += overtakes;
    left += !overtakes;
  }
  const size_t rest = left < middle ? left : right;
  memcpy(to.key + k, from.key + rest, (end - k) * sizeof *to.key);
  memcpy(to.row + k, from.row + rest, (end - k) * sizeof *to.row);
}

/* A stable merge sort.  Returns the sorted rows, which may be in either
   list. */
INLINE const uint32_t *own(sort)(const gm_top_k_plan *plan, own(list) list,
                                 own(list) scratch, size_t count) {
  for (size_t first = 0; first < count; first += INSERTION_SORT_RUN) {
    poll_at(plan, first);
    own(insertion_sort)(list, first, gm_min(first + INSERTION_SORT_RUN, count));
  }
  for (size_t run = INSERTION_SORT_RUN; run < count; run *= 2) {
    for (size_t first = 0; first < count; first += 2 * run) {
      const size_t middle = gm_min(first + run, count);
      poll_at(plan, first + 2 * run);
      own(merge_runs)(scratch, list, first, middle,
                      gm_min(middle + run, count));
    }
    const own(list) merged = scratch;
    scratch = list;
    list = merged;
  }
  return list.row;
}

/* Writes the keys and row numbers of the `rows` rows from `first` into the
   list, starting at `place`. */
INLINE void own(enter)(own(list) list, size_t place, const ELEMENT *slice,
                       ptrdiff_t pitch, size_t first, size_t rows,
                       gm_order order) {
  for (size_t k = 0; k < rows; k++) {
    list.key[place + k] = KEY_OF(slice[(ptrdiff_t)(first + k) * pitch], order);
    list.row[place + k] = (uint32_t)(first + k);
  }
}

/* Lists the elements of the k best parts, and returns how many there are. */
INLINE size_t own(enter_best_parts)(own(list) list, own(list) scratch,
                                    const gm_top_k_plan *plan, gm_box at,
                                    const ELEMENT *slice, gm_order order) {
  const gm_view *in = &plan->top_k.in, *keys = &plan->part_keys;
  const size_t wanted = plan->top_k.out.extent[GM_ROWS];
  for (size_t part = 0; part < keys->extent[GM_ROWS]; part++) {
    list.key[part] =
        ((const KEY *)keys->data)[gm_offset(keys, at.slice, part, at.page)];
    list.row[part] = (uint32_t)(part * plan->part);
  }
  own(keep_best)(list, keys->extent[GM_ROWS], wanted, scratch.key);
  memcpy(scratch.row, list.row, wanted * sizeof *list.row);
  size_t count = 0;
  for (size_t k = 0; k < wanted; k++) {
    const size_t rows =
        gm_min(plan->part, in->extent[GM_ROWS] - scratch.row[k]);
    if (k + 1 < wanted && in->stride[GM_ROWS] == 1)
      prefetch(slice + scratch.row[k + 1], 0,
               gm_min(rows * sizeof *slice, PREFETCH_BYTES));
    own(enter)(list, count, slice, in->stride[GM_ROWS], scratch.row[k], rows,
               order);
    count += rows;
  }
  return count;
}

static TARGET void own(top_k)(const gm_top_k_plan *plan, gm_box chunk,
                              char *memory) {
  const gm_lists lists = gm_take_lists(plan, &(gm_arena){.start = memory});
  const own(list) list = {lists.keys[0], lists.rows[0]};
  const own(list) scratch = {lists.keys[1], lists.rows[1]};
  const gm_view in = plan->top_k.in, out = plan->top_k.out;
  const size_t wanted = out.extent[GM_ROWS];
  const gm_order order = gm_by_value(plan->top_k.order);
  FOR_EACH_SLICE (chunk) {
    const ELEMENT *slice =
        (const ELEMENT *)in.data + gm_offset(&in, at.slice, 0, at.page);
    size_t count = in.extent[GM_ROWS];
    if (plan->part > 1)
      count = own(enter_best_parts)(list, scratch, plan, at, slice, order);
    else
      for (size_t row = 0; row < count; row += GM_MAX_SORTED_PER_POLL) {
        poll_at(plan, row);
        own(enter)(list, row, slice, in.stride[GM_ROWS], row,
                   gm_min(GM_MAX_SORTED_PER_POLL, count - row), order);
      }
    if (count > gm_max(wanted, INSERTION_SORT_RUN)) {
      own(keep_best)(list, count, wanted, scratch.key);
      count = wanted;
    }
    const uint32_t *rows = own(sort)(plan, list, scratch, count);
    for (size_t rank = 0; rank < wanted; rank++) {
      poll_at(plan, rank);
      const ptrdiff_t place = gm_offset(&out, at.slice, rank, at.page);
      ((ELEMENT *)out.data)[place] = slice[rows[rank] * in.stride[GM_ROWS]];
      if (out.indices)
        out.indices[place] =
            (double)(int64_t)(plan->top_k.skipped + rows[rank] + 1);
    }
  }
}
