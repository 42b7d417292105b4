/* Euclidean nearest neighbours in many columns.  The expansion |a|^2 - 2 a.b +
   |b|^2 takes one multiply-add for each coordinate, where the direct formula
   takes three operations.  Less its rounding error it is a lower bound, and
   only a vector of points that it does not rule out gets the direct formula.

   kernels/pairs/lower_bounds.cu derives the error.  Here the norms are rounded
   in each column too, so the fraction taken off them is (6 d + 32) u. */

typedef VECTOR own(segment)[SEGMENT_VECTORS];
typedef REAL own(chunk_queries)[GM_CHUNK_QUERIES];

/* The arrays behind the pointers have an entry for each column. */
typedef struct {
  size_t columns;
  own(segment) * points;
  own(chunk_queries) * queries, *scaled; /* -2 times the centred queries */
  REAL *centre;
  own(chunk_queries) query_norms;
  own(segment) point_norms, centred[POINT_K_BLOCK];
  own(segment) distances[GM_CHUNK_QUERIES]; /* or lower bounds on them */
} own(bounding);

/* A norm that may have overflowed becomes NaN, which rules nothing out.  The
   smallest normal number covers any underflow. */
INLINE void own(shrink)(REAL *norms, size_t count, size_t columns) {
  const REAL unit = _Generic(*norms, float
                             : FLT_EPSILON, default
                             : DBL_EPSILON) /
                    2;
  const REAL smallest = _Generic(*norms, float : FLT_MIN, default : DBL_MIN);
  for (size_t k = 0; k < count; k++)
    norms[k] = norms[k] < (REAL)0.125 / smallest
                   ? norms[k] * (1 - (REAL)(6 * columns + 32) * unit) - smallest
                   : NAN;
}

/* Any centre gives true bounds, and one among the points gives tight ones.  It
   is the median of three, so that one outlier cannot spoil it. */
INLINE REAL own(centre_of)(const gm_view *points, gm_box chunk, size_t column) {
  const REAL *x =
      gm_element_at(points, gm_offset(points, chunk.row, column, 0));
  const REAL last = x[chunk.shape.axis - 1];
  const REAL middle = x[chunk.shape.axis / 2];
  return fmax(fmin(x[0], middle), fmin(fmax(x[0], middle), last));
}

INLINE void own(prepare_queries)(own(bounding) * b, const gm_nearest *search,
                                 gm_box chunk) {
  own(pack_points)(b->queries[0], GM_CHUNK_QUERIES, &search->queries,
                   chunk.slice, chunk.shape.inner, 0, b->columns);
  memset(b->query_norms, 0, sizeof b->query_norms);
  for (size_t column = 0; column < b->columns; column++) {
    const REAL centre = own(centre_of)(&search->points, chunk, column);
    b->centre[column] = centre;
    for (size_t query = 0; query < GM_CHUNK_QUERIES; query++) {
      const REAL centred = b->queries[column][query] - centre;
      b->query_norms[query] += centred * centred;
      b->scaled[column][query] = -2 * centred;
    }
  }
  own(shrink)(b->query_norms, GM_CHUNK_QUERIES, b->columns);
}

// NOLINTBEGIN(readability-function-cognitive-complexity): its loops unroll
INLINE void own(multiply_register_tile)(own(bounding) * b, size_t column,
                                        size_t depth, size_t query,
                                        size_t first) {
  VECTOR sum[REGISTER_TILE_COLUMNS][REGISTER_TILE_VECTORS];
  FOR_EACH_IN_REGISTER_TILE(REGISTER_TILE_COLUMNS) {
    sum[c][r] = column == 0 ? (VECTOR){0} : b->distances[query + c][first + r];
  }
  own(chunk_queries) *const scaled = b->scaled + column;
  for (size_t k = 0; k < depth; k++)
    FOR_EACH_IN_REGISTER_TILE(REGISTER_TILE_COLUMNS) {
      sum[c][r] = MULTIPLY_ADD(b->centred[k][first + r],
                               scaled[k][query + c] - (VECTOR){0}, sum[c][r]);
    }
  FOR_EACH_IN_REGISTER_TILE(REGISTER_TILE_COLUMNS) {
    b->distances[query + c][first + r] = sum[c][r];
  }
}
// NOLINTEND(readability-function-cognitive-complexity)

/* Leaves -2 a.b in `distances`, and the points' shrunken norms. */
static TARGET void own(multiply_segment)(own(bounding) * b, size_t queries) {
  own(segment) norms = {0};
  for (size_t column = 0; column < b->columns; column += POINT_K_BLOCK) {
    const size_t depth = gm_min(POINT_K_BLOCK, b->columns - column);
    for (size_t k = 0; k < depth; k++)
      for (size_t v = 0; v < SEGMENT_VECTORS; v++) {
        const VECTOR centred = b->points[column + k][v] - b->centre[column + k];
        b->centred[k][v] = centred;
        norms[v] = MULTIPLY_ADD(centred, centred, norms[v]);
      }
    for (size_t query = 0; query < queries; query += REGISTER_TILE_COLUMNS)
      for (size_t v = 0; v < SEGMENT_VECTORS; v += REGISTER_TILE_VECTORS)
        own(multiply_register_tile)(b, column, depth, query, v);
  }
  memcpy(b->point_norms, norms, sizeof norms);
  own(shrink)((REAL *)b->point_norms, SEGMENT_POINTS, b->columns);
}

INLINE bool own(are_all_set)(MASK mask) {
  own(whole) all = -1;
  for (size_t lane = 0; lane < VECTOR_LANES; lane++)
    all &= mask[lane];
  return all;
}

/* Finishes a query's bounds, and lists the vectors that they do not rule out.
   Returns how many.  The key of an unused entry of the heap is a NaN. */
INLINE size_t own(list_near)(own(bounding) * b, size_t query, gm_heap heap,
                             near_vector *list) {
  const KEY bits = (KEY)heap.entry[0].key;
  REAL worst;
  memcpy(&worst, &bits, sizeof worst);
  VECTOR *bounds = b->distances[query];
  MASK all_far = ~(MASK){0};
  for (size_t v = 0; v < SEGMENT_VECTORS; v++) {
    bounds[v] = bounds[v] + b->point_norms[v] + b->query_norms[query];
    all_far &= bounds[v] > worst;
  }
  if (own(are_all_set)(all_far))
    return 0;
  size_t count = 0;
  for (size_t v = 0; v < SEGMENT_VECTORS; v++) {
    list[count] = (near_vector){(uint8_t)query, (uint8_t)v};
    count += !own(are_all_set)(bounds[v] > worst);
  }
  return count;
}

/* Takes several vectors at once, to hide the latency of adding. */
INLINE void own(measure_near)(own(bounding) * b, const near_vector *list,
                              size_t count) {
  for (size_t first = 0; first < count; first += NEAR_AT_ONCE) {
    near_vector at[NEAR_AT_ONCE];
    VECTOR sum[NEAR_AT_ONCE] = {0};
    for (size_t k = 0; k < NEAR_AT_ONCE; k++)
      at[k] = list[gm_min(first + k, count - 1)];
    for (size_t column = 0; column < b->columns; column++)
      for (size_t k = 0; k < NEAR_AT_ONCE; k++)
        sum[k] = own(fold)(GM_SQUARES, sum[k],
                           b->points[column][at[k].vector] -
                               b->queries[column][at[k].query]);
    for (size_t k = 0; k < NEAR_AT_ONCE; k++)
      b->distances[at[k].query][at[k].vector] = sum[k];
  }
}

/* Returns how many vectors needed the direct formula.  A bound that is left
   among the distances is above the heap's worst, so the heap refuses it. */
INLINE size_t own(search_segment)(own(bounding) * b, const gm_nearest *search,
                                  gm_box pairs, gm_heap *heaps) {
  own(pack_points)((REAL *)b->points, SEGMENT_POINTS, &search->points,
                   pairs.row, pairs.shape.axis, 0, b->columns);
  own(multiply_segment)(b, pairs.shape.inner);
  near_vector list[GM_CHUNK_QUERIES * SEGMENT_VECTORS];
  size_t count = 0;
  for (size_t query = 0; query < pairs.shape.inner; query++)
    count += own(list_near)(b, query, heaps[query], list + count);
  own(measure_near)(b, list, count);
  for (size_t k = 0; k < count; k++)
    if (k == 0 || list[k].query != list[k - 1].query)
      own(offer_segment)(heaps[list[k].query], b->distances[list[k].query],
                         pairs.row, pairs.shape.axis);
  return count;
}

/* Bounds rule out little at first, and among equal distances.  After such a
   segment, as many points as have been done go without them. */
static TARGET void own(nearest_by_bounds)(const gm_nearest *search,
                                          gm_box chunk, gm_heap *heaps,
                                          void *scratch) {
  own(bounding) b;
  b.columns = search->points.extent[GM_ROWS];
  b.points = scratch;
  b.queries = (own(chunk_queries) *)(b.points + b.columns);
  b.scaled = b.queries + b.columns;
  b.centre = b.scaled[b.columns];
  own(prepare_queries)(&b, search, chunk);
  const size_t end = chunk.row + chunk.shape.axis;
  bool pays = true;
  for (gm_box at = chunk; at.row < end; at.row += at.shape.axis) {
    at.shape.axis =
        gm_min(pays ? SEGMENT_POINTS : at.row - chunk.row, end - at.row);
    if (!pays)
      own(nearest)(search, at, heaps);
    pays = !pays || 2 * own(search_segment)(&b, search, at, heaps) <
                        at.shape.inner * SEGMENT_VECTORS;
  }
}
