/* The min-plus product of one chunk, with a row of the result to each lane. */

#define CHUNK_VECTORS (GM_PRODUCT_ROWS / VECTOR_LANES)
#define PATCH_VECTORS (VECTOR_REGISTERS / 16)

/* A's slab has a vector to spare in each layer, or a patch would meet only a
   few sets of the cache. */
typedef struct {
  VECTOR a[PRODUCT_SLAB][CHUNK_VECTORS + 1];
  REAL b[GM_PRODUCT_COLUMNS][PRODUCT_SLAB];
  VECTOR best[GM_PRODUCT_COLUMNS][CHUNK_VECTORS];
  MASK where[GM_PRODUCT_COLUMNS][CHUNK_VECTORS];
} own(product_slabs);

#define PACK_CASE(name, Stored)                                                \
  case name:                                                                   \
    for (size_t k = 0; k < box.shape.inner; k++)                               \
      to[k] = sign * (REAL)((const Stored *)view->data + offset)[k];           \
    break;

/* A box of an operand, as scores. */
// NOLINTNEXTLINE(readability-function-cognitive-complexity): a table of loops
static TARGET void own(pack_operand)(REAL *restrict to, size_t pitch,
                                     const gm_product *product, size_t number,
                                     gm_box box) {
  const gm_view *view = &product->operand[number];
  const REAL sign = (REAL)product->sign;
  for (size_t row = 0; row < box.shape.axis; row++, to += pitch) {
    const ptrdiff_t offset =
        gm_offset(view, box.slice, box.row + row, box.page);
    switch (product->type[number]) {
      GM_FOR_EACH_STORED_CLASS(PACK_CASE)
    default:
      break;
    }
  }
}

/* Of the patch that starts at this vector and column, through one slab. */
INLINE void own(search_patch)(own(product_slabs) * slabs, size_t vector,
                              size_t column, size_t start, size_t depth,
                              product_pass pass, REAL low) {
  VECTOR best[PATCH_COLUMNS][PATCH_VECTORS];
  MASK where[PATCH_COLUMNS][PATCH_VECTORS];
  FOR_EACH_IN_PATCH (PATCH_COLUMNS) {
    best[c][r] = slabs->best[column + c][vector + r];
    where[c][r] = slabs->where[column + c][vector + r];
  }
  const VECTOR lowest = low + (VECTOR){0};
  MASK now = (MASK){0} + (own(whole))start;
  for (size_t k = 0; k < depth; k++, now += 1)
    FOR_EACH_IN_PATCH (PATCH_COLUMNS) {
      VECTOR score = slabs->a[k][vector + r] + slabs->b[column + c][k];
      if (pass == SATURATING)
        score = (VECTOR)BLEND(score < lowest, lowest, score);
      const MASK wins = pass == FOR_INFINITY
                            ? (score == best[c][r]) & (where[c][r] < 0)
                            : score < best[c][r];
      best[c][r] = (VECTOR)BLEND(wins, score, best[c][r]);
      where[c][r] = BLEND(wins, now, where[c][r]);
    }
  FOR_EACH_IN_PATCH (PATCH_COLUMNS) {
    slabs->best[column + c][vector + r] = best[c][r];
    slabs->where[column + c][vector + r] = where[c][r];
  }
}

static TARGET void own(search_chunk)(own(product_slabs) * slabs,
                                     const gm_product *product, gm_box chunk,
                                     product_pass pass) {
  const size_t rows = chunk.shape.inner;
  const size_t columns = chunk.shape.axis;
  for (size_t start = 0; start < gm_depth(product); start += PRODUCT_SLAB) {
    const size_t depth = gm_min(PRODUCT_SLAB, gm_depth(product) - start);
    own(pack_operand)(
        (REAL *)slabs->a, GM_PRODUCT_ROWS + VECTOR_LANES, product, 0,
        (gm_box){chunk.slice, start, chunk.page, {rows, depth, 1}});
    own(pack_operand)(
        slabs->b[0], PRODUCT_SLAB, product, 1,
        (gm_box){start, chunk.row, chunk.page, {depth, columns, 1}});
    for (size_t vector = 0; vector * VECTOR_LANES < rows;
         vector += PATCH_VECTORS)
      for (size_t column = 0; column < columns; column += PATCH_COLUMNS)
        if (pass == PLAIN)
          own(search_patch)(slabs, vector, column, start, depth, PLAIN, 0);
        else if (pass == SATURATING)
          own(search_patch)(slabs, vector, column, start, depth, SATURATING,
                            (REAL)product->low);
        else
          own(search_patch)(slabs, vector, column, start, depth, FOR_INFINITY,
                            0);
  }
}

/* Patches run past the chunk's edges, where rubbish could be slow to add. */
INLINE void own(start_chunk)(own(product_slabs) * slabs,
                             const gm_product *product, gm_shape shape) {
  const size_t vectors =
      gm_ceil_div(shape.inner, PATCH_VECTORS * VECTOR_LANES) * PATCH_VECTORS;
  const size_t columns = gm_ceil_div(shape.axis, PATCH_COLUMNS) * PATCH_COLUMNS;
  for (size_t k = 0; k < gm_min(PRODUCT_SLAB, gm_depth(product)); k++) {
    for (size_t vector = shape.inner / VECTOR_LANES; vector < vectors; vector++)
      slabs->a[k][vector] = (VECTOR){0};
    for (size_t column = shape.axis; column < columns; column++)
      slabs->b[column][k] = 0;
  }
  for (size_t column = 0; column < columns; column++)
    for (size_t vector = 0; vector < vectors; vector++) {
      slabs->best[column][vector] = (REAL)product->high + (VECTOR){0};
      slabs->where[column][vector] = (MASK){0} - 1;
    }
}

/* Where no score is below the highest, the first sum wins unless it is NaN.
   Only then is a second pass needed, to look for an Inf. */
static TARGET void own(product)(const gm_product *given, gm_box chunk) {
  const gm_product product = *given; /* which the stores cannot alias */
  own(product_slabs) slabs;
  own(start_chunk)(&slabs, &product, chunk.shape);
  own(search_chunk)(&slabs, &product, chunk,
                    isinf(product.low) ? PLAIN : SATURATING);
  bool has_looked = false;
  for (size_t column = 0; column < chunk.shape.axis; column++)
    for (size_t row = 0; row < chunk.shape.inner; row++) {
      const gm_box at = {chunk.slice + row, chunk.row + column,
                         .page = chunk.page};
      const MASK *where = &slabs.where[column][row / VECTOR_LANES];
      const size_t lane = row % VECTOR_LANES;
      if ((*where)[lane] < 0 && !has_looked &&
          isnan(gm_sum_at(&product, at, 0))) {
        own(search_chunk)(&slabs, &product, chunk, FOR_INFINITY);
        has_looked = true;
      }
      const size_t none = has_looked ? gm_depth(&product) : 0;
      gm_finish_product(
          &product, at, slabs.best[column][row / VECTOR_LANES][lane],
          (*where)[lane] < 0 ? none : (size_t)(*where)[lane], true);
    }
}

#undef CHUNK_VECTORS
#undef PATCH_VECTORS
#undef PACK_CASE
