/* The min-plus product of one chunk, with a row of the result to each lane. */

#define CHUNK_VECTORS (GM_PRODUCT_ROWS / VECTOR_LANES)
#define PATCH_VECTORS (VECTOR_BYTES == 64 ? 2 : 1)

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
    for (size_t k = 0; k < box.shape.stride; k++)                              \
      to[k] = sign * (REAL)((const Stored *)view->data + offset)[k];           \
    break;

/* A box of an operand, as scores. */
// NOLINTNEXTLINE(readability-function-cognitive-complexity): a table of loops
static TARGET void own(pack_operand)(REAL *restrict to, size_t pitch,
                                     const gm_product *product, size_t number,
                                     gm_box box) {
  const gm_view *view = &product->operand[number];
  const REAL sign = (REAL)product->sign;
  for (size_t row = 0; row < box.shape.length; row++, to += pitch) {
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
                              bool saturates, REAL low) {
  VECTOR best[PATCH_COLUMNS][PATCH_VECTORS];
  MASK where[PATCH_COLUMNS][PATCH_VECTORS];
  UNROLLED for (size_t c = 0; c < PATCH_COLUMNS; c++)
      UNROLLED for (size_t r = 0; r < PATCH_VECTORS; r++) {
    best[c][r] = slabs->best[column + c][vector + r];
    where[c][r] = slabs->where[column + c][vector + r];
  }
  const VECTOR lowest = low + (VECTOR){0};
  MASK now = (MASK){0} + (own(whole))start;
  for (size_t k = 0; k < depth; k++, now += 1)
    UNROLLED for (size_t c = 0; c < PATCH_COLUMNS; c++)
        UNROLLED for (size_t r = 0; r < PATCH_VECTORS; r++) {
      VECTOR score = slabs->a[k][vector + r] + slabs->b[column + c][k];
      if (saturates)
        score = (VECTOR)BLEND(score < lowest, lowest, score);
      const MASK wins = score < best[c][r];
      best[c][r] = (VECTOR)BLEND(wins, score, best[c][r]);
      where[c][r] = BLEND(wins, now, where[c][r]);
    }
  UNROLLED for (size_t c = 0; c < PATCH_COLUMNS; c++)
      UNROLLED for (size_t r = 0; r < PATCH_VECTORS; r++) {
    slabs->best[column + c][vector + r] = best[c][r];
    slabs->where[column + c][vector + r] = where[c][r];
  }
}

static TARGET void own(product)(const gm_product *product, gm_box chunk) {
  own(product_slabs) slabs;
  const size_t rows = chunk.shape.stride;
  const size_t columns = chunk.shape.length;
  /* Patches run past the edges, where rubbish could be slow to add. */
  if (rows % (PATCH_VECTORS * VECTOR_LANES) != 0 ||
      columns % PATCH_COLUMNS != 0)
    memset(&slabs, 0, offsetof(own(product_slabs), best));
  for (size_t column = 0; column < GM_PRODUCT_COLUMNS; column++)
    for (size_t vector = 0; vector < CHUNK_VECTORS; vector++) {
      slabs.best[column][vector] = (REAL)product->high + (VECTOR){0};
      slabs.where[column][vector] = (MASK){0};
    }

  for (size_t start = 0; start < gm_depth(product); start += PRODUCT_SLAB) {
    const size_t depth = gm_least(PRODUCT_SLAB, gm_depth(product) - start);
    own(pack_operand)(
        (REAL *)slabs.a, GM_PRODUCT_ROWS + VECTOR_LANES, product, 0,
        (gm_box){chunk.slice, start, chunk.page, {rows, depth, 1}});
    own(pack_operand)(
        slabs.b[0], PRODUCT_SLAB, product, 1,
        (gm_box){start, chunk.row, chunk.page, {depth, columns, 1}});
    for (size_t vector = 0; vector * VECTOR_LANES < rows;
         vector += PATCH_VECTORS)
      for (size_t column = 0; column < columns; column += PATCH_COLUMNS)
        if (isinf(product->low))
          own(search_patch)(&slabs, vector, column, start, depth, false, 0);
        else
          own(search_patch)(&slabs, vector, column, start, depth, true,
                            (REAL)product->low);
  }

  const gm_product own_copy = *product; /* which the stores cannot alias */
  for (size_t column = 0; column < columns; column++)
    for (size_t row = 0; row < rows; row++) {
      const size_t vector = row / VECTOR_LANES;
      const size_t lane = row % VECTOR_LANES;
      gm_finish_product(
          &own_copy,
          (gm_box){chunk.slice + row, chunk.row + column, .page = chunk.page},
          slabs.best[column][vector][lane],
          (size_t)slabs.where[column][vector][lane], true);
    }
}

#undef CHUNK_VECTORS
#undef PATCH_VECTORS
#undef PACK_CASE
