/* Nearest-neighbour search in one REAL type, with distances computed directly
   from coordinate differences.  Points are taken SEGMENT_POINTS at a time (a
   segment), with one point in each vector lane.  Their coordinates are packed
   POINT_K_BLOCK at a time (a k-block). */

#define SEGMENT_VECTORS (SEGMENT_POINTS / VECTOR_LANES)
#define REGISTER_TILE_VECTORS (VECTOR_REGISTERS / 8)

typedef struct {
  VECTOR points[POINT_K_BLOCK][SEGMENT_VECTORS];
  REAL queries[POINT_K_BLOCK][GM_CHUNK_QUERIES];
  VECTOR distances[GM_CHUNK_QUERIES][SEGMENT_VECTORS];
  size_t count; /* of points */
} own(point_k_blocks);

/* Adds one coordinate's difference to a distance.  The Chebychev maximum
   compares magnitudes as integers, so that NaN propagates. */
INLINE VECTOR own(fold)(gm_metric metric, VECTOR sum, VECTOR difference) {
  const MASK size = (MASK)difference & ~(MASK) - (VECTOR){0};
  if (metric == GM_SQUARES)
    return sum + difference * difference;
  if (metric == GM_CITYBLOCK)
    return sum + (VECTOR)size;
  return (VECTOR)BLEND(size > (MASK)sum, size, sum);
}

// NOLINTBEGIN(readability-function-cognitive-complexity): its loops unroll
/* Accumulates a k-block into the distances of the `count` queries that start at
   `query`. */
INLINE void own(fold_register_tile)(own(point_k_blocks) * k_blocks,
                                    gm_metric metric, size_t depth,
                                    bool is_first, size_t query, size_t count) {
  for (size_t first = 0; first < SEGMENT_VECTORS;
       first += REGISTER_TILE_VECTORS) {
    VECTOR sum[REGISTER_TILE_COLUMNS][REGISTER_TILE_VECTORS];
    FOR_EACH_IN_REGISTER_TILE(count)
    sum[c][r] =
        is_first ? (VECTOR){0} : k_blocks->distances[query + c][first + r];
    /* A register tile wholly past the last point needs only one coordinate,
       which is enough to make its distances NaN. */
    const size_t columns = first * VECTOR_LANES < k_blocks->count ? depth : 1;
    for (size_t k = 0; k < columns; k++)
      FOR_EACH_IN_REGISTER_TILE(count)
    sum[c][r] = own(fold)(metric, sum[c][r],
                          k_blocks->points[k][first + r] -
                              k_blocks->queries[k][query + c]);
    FOR_EACH_IN_REGISTER_TILE(count)
    k_blocks->distances[query + c][first + r] = sum[c][r];
  }
}
// NOLINTEND(readability-function-cognitive-complexity)

INLINE void own(fold_k_block)(own(point_k_blocks) * k_blocks, gm_metric metric,
                              size_t depth, bool is_first, size_t queries) {
  size_t query = 0;
  for (; query + REGISTER_TILE_COLUMNS <= queries;
       query += REGISTER_TILE_COLUMNS)
    own(fold_register_tile)(k_blocks, metric, depth, is_first, query,
                            REGISTER_TILE_COLUMNS);
  for (; query < queries; query++)
    own(fold_register_tile)(k_blocks, metric, depth, is_first, query, 1);
}

/* Packs `depth` coordinates of the `count` points that start at `first`.
   Unused lanes are filled with NaN. */
INLINE void own(pack_points)(REAL *to, size_t width, const gm_view *from,
                             size_t first, size_t count, size_t column,
                             size_t depth) {
  for (size_t k = 0; k < depth; k++, to += width) {
    const REAL *coordinates =
        (const REAL *)from->data + gm_offset(from, first, column + k, 0);
    if (count == width) {
      prefetch(coordinates, 2 * width * sizeof *to, width * sizeof *to);
      memcpy(to, coordinates, width * sizeof *to);
    } else {
      for (size_t lane = 0; lane < width; lane++)
        to[lane] = lane < count ? coordinates[lane] : NAN;
    }
  }
}

typedef KEY own(aliased) __attribute__((may_alias));

INLINE KEY own(key_of_distance)(KEY bits) {
  return bits > JOIN(GM_INFINITY, REAL_BITS) ? JOIN(GM_NAN, REAL_BITS) : bits;
}

INLINE void own(store_segment)(KEY *to, const VECTOR *distances, size_t count) {
  for (size_t k = 0; k < count; k++)
    to[k] = own(key_of_distance)(((const own(aliased) *)distances)[k]);
}

/* Most segments have no point nearer than the heap's worst, so that is tested
   first.  Any other segment is read from its nearer end, so that sorted points
   do not each displace the previous one. */
INLINE void own(offer_segment)(gm_heap heap, const VECTOR *distances,
                               size_t first, size_t count) {
  const own(aliased) *bits = (const own(aliased) *)distances;
  KEY low = WORST;
  for (size_t k = 0; k < SEGMENT_POINTS; k++)
    low = bits[k] < low ? bits[k] : low;
  if (own(key_of_distance)(low) >= heap.entry[0].key)
    return;
  if (heap.size == 1) {
    KEY place = WORST;
    for (KEY k = 0; k < SEGMENT_POINTS; k++) {
      const KEY own_place = bits[k] == low ? k : WORST;
      place = own_place < place ? own_place : place;
    }
    const KEY key = own(key_of_distance)(low);
    heap.entry[0] = (gm_neighbour){
        key, first + (key == own(key_of_distance)(WORST) ? 0 : place)};
    return;
  }
  const bool backward = bits[count - 1] < bits[0];
  for (size_t k = 0; k < count; k++) {
    const size_t place = backward ? count - 1 - k : k;
    const KEY key = own(key_of_distance)(bits[place]);
    if (key <= heap.entry[0].key)
      gm_offer(heap, (gm_neighbour){key, first + place});
  }
}

/* Computes the distances for a box of queries and points.  `has_queries` says
   that the previous call packed the same queries. */
static TARGET void own(measure)(own(point_k_blocks) * k_blocks,
                                const gm_nearest *search, gm_box pairs,
                                bool has_queries) {
  const size_t columns = search->points.extent[GM_ROWS];
  const size_t queries = pairs.shape.inner;
  k_blocks->count = pairs.shape.axis;
  for (size_t column = 0; column < columns; column += POINT_K_BLOCK) {
    const size_t depth = gm_min(POINT_K_BLOCK, columns - column);
    own(pack_points)((REAL *)k_blocks->points, SEGMENT_POINTS, &search->points,
                     pairs.row, k_blocks->count, column, depth);
    if (!has_queries || columns > POINT_K_BLOCK)
      own(pack_points)(k_blocks->queries[0], GM_CHUNK_QUERIES, &search->queries,
                       pairs.slice, queries, column, depth);
    if (search->metric == GM_SQUARES)
      own(fold_k_block)(k_blocks, GM_SQUARES, depth, column == 0, queries);
    else if (search->metric == GM_CITYBLOCK)
      own(fold_k_block)(k_blocks, GM_CITYBLOCK, depth, column == 0, queries);
    else
      own(fold_k_block)(k_blocks, GM_CHEBYCHEV, depth, column == 0, queries);
  }
}

static TARGET void own(nearest)(const gm_nearest *search, gm_box chunk,
                                gm_heap *heaps) {
  own(point_k_blocks) k_blocks;
  const gm_view *out = &search->out;
  const size_t end = chunk.row + chunk.shape.axis;
  for (gm_box at = chunk; at.row < end; at.row += SEGMENT_POINTS) {
    at.shape.axis = gm_min(SEGMENT_POINTS, end - at.row);
    own(measure)(&k_blocks, search, at, at.row > chunk.row);
    for (size_t query = 0; query < at.shape.inner; query++)
      if (heaps)
        own(offer_segment)(heaps[query], k_blocks.distances[query], at.row,
                           at.shape.axis);
      else
        own(store_segment)(
            gm_element_at(out, gm_offset(out, 0, at.row, at.slice + query)),
            k_blocks.distances[query], at.shape.axis);
  }
}

/* Distances are symmetric, so the points and queries can swap roles.  Each lane
   then follows one query, and needs no heap. */
static TARGET void own(nearest_of_few)(const gm_nearest *search, gm_box chunk) {
  own(point_k_blocks) k_blocks;
  const gm_nearest swapped = {search->metric, search->queries,
                              .queries = search->points};
  const size_t points = chunk.shape.axis;
  const size_t end = chunk.slice + chunk.shape.inner;
  for (size_t query = chunk.slice; query < end; query += SEGMENT_POINTS) {
    const size_t queries = gm_min(SEGMENT_POINTS, end - query);
    KEY best[SEGMENT_POINTS];
    KEY winner[SEGMENT_POINTS] = {0};
    memset(best, UINT8_MAX, sizeof best);
    for (size_t first = 0; first < points; first += GM_CHUNK_QUERIES) {
      const size_t count = gm_min(GM_CHUNK_QUERIES, points - first);
      own(measure)(&k_blocks, &swapped,
                   (gm_box){first, query, 0, {count, queries, 1}},
                   query > chunk.slice && count == points);
      for (size_t point = 0; point < count; point++)
        for (size_t lane = 0; lane < SEGMENT_POINTS; lane++) {
          const KEY key = own(key_of_distance)(
              ((const own(aliased) *)k_blocks.distances[point])[lane]);
          winner[lane] = key < best[lane] ? (KEY)(first + point) : winner[lane];
          best[lane] = key < best[lane] ? key : best[lane];
        }
    }
    memcpy((KEY *)search->out.data + query, best, queries * sizeof *best);
    for (size_t lane = 0; lane < queries; lane++)
      search->out.indices[query + lane] =
          (double)(search->skipped + 1) + (int32_t)winner[lane];
  }
}

#include "cpu/loops/lower_bounds.inc"

#undef SEGMENT_VECTORS
#undef REGISTER_TILE_VECTORS
