/* The min-plus product of one chunk, in one REAL type.  It is blocked like a
   matrix multiplication, with one row of the result in each vector lane.  A
   score is a sum of two operands, negated if the maximum is wanted, so the
   lowest score always wins. */

#define CHUNK_VECTORS (GM_PRODUCT_ROWS / VECTOR_LANES)
#define REGISTER_TILE_VECTORS (VECTOR_REGISTERS / 16)

/* Each a[k] is padded by one vector.  Otherwise the loads of a register tile
   would map to only a few cache sets. */
typedef struct {
  VECTOR a[PRODUCT_K_BLOCK][CHUNK_VECTORS + 1];
  REAL b[GM_PRODUCT_COLUMNS][PRODUCT_K_BLOCK];
  VECTOR best[GM_PRODUCT_COLUMNS][CHUNK_VECTORS];
  MASK where[GM_PRODUCT_COLUMNS][CHUNK_VECTORS];
} own(product_k_blocks);

#define PACK_CASE(name, Stored)                                                \
  case name:                                                                   \
    for (size_t k = 0; k < box.shape.inner; k++)                               \
      to[k] = sign * (REAL)((const Stored *)view->data + offset)[k];           \
    break;

/* Packs a box of an operand, converted to REAL and multiplied by the product's
   sign. */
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

/* Updates the register tile that starts at `vector` and `column` with one
   k-block. */
INLINE void own(search_register_tile)(own(product_k_blocks) * k_blocks,
                                      size_t vector, size_t column,
                                      size_t start, size_t depth,
                                      product_pass pass, REAL low) {
  VECTOR best[REGISTER_TILE_COLUMNS][REGISTER_TILE_VECTORS];
  MASK where[REGISTER_TILE_COLUMNS][REGISTER_TILE_VECTORS];
  FOR_EACH_IN_REGISTER_TILE(REGISTER_TILE_COLUMNS) {
    best[c][r] = k_blocks->best[column + c][vector + r];
    where[c][r] = k_blocks->where[column + c][vector + r];
  }
  const VECTOR lowest = low + (VECTOR){0};
  MASK now = (MASK){0} + (own(whole))start;
  for (size_t k = 0; k < depth; k++, now += 1)
    FOR_EACH_IN_REGISTER_TILE(REGISTER_TILE_COLUMNS) {
      VECTOR score = k_blocks->a[k][vector + r] + k_blocks->b[column + c][k];
      if (pass == SATURATING)
        score = (VECTOR)BLEND(score < lowest, lowest, score);
      const MASK wins = pass == FOR_INFINITY
                            ? (score == best[c][r]) & (where[c][r] < 0)
                            : score < best[c][r];
      best[c][r] = (VECTOR)BLEND(wins, score, best[c][r]);
      where[c][r] = BLEND(wins, now, where[c][r]);
    }
  FOR_EACH_IN_REGISTER_TILE(REGISTER_TILE_COLUMNS) {
    k_blocks->best[column + c][vector + r] = best[c][r];
    k_blocks->where[column + c][vector + r] = where[c][r];
  }
}

static TARGET void own(search_chunk)(own(product_k_blocks) * k_blocks,
                                     const gm_product *product, gm_box chunk,
                                     product_pass pass) {
  const size_t rows = chunk.shape.inner;
  const size_t columns = chunk.shape.axis;
  for (size_t start = 0; start < gm_depth(product); start += PRODUCT_K_BLOCK) {
    const size_t depth = gm_min(PRODUCT_K_BLOCK, gm_depth(product) - start);
    own(pack_operand)(
        (REAL *)k_blocks->a, GM_PRODUCT_ROWS + VECTOR_LANES, product, 0,
        (gm_box){chunk.slice, start, chunk.page, {rows, depth, 1}});
    own(pack_operand)(
        k_blocks->b[0], PRODUCT_K_BLOCK, product, 1,
        (gm_box){start, chunk.row, chunk.page, {depth, columns, 1}});
    for (size_t vector = 0; vector * VECTOR_LANES < rows;
         vector += REGISTER_TILE_VECTORS)
      for (size_t column = 0; column < columns; column += REGISTER_TILE_COLUMNS)
        if (pass == PLAIN)
          own(search_register_tile)(k_blocks, vector, column, start, depth,
                                    PLAIN, 0);
        else if (pass == SATURATING)
          own(search_register_tile)(k_blocks, vector, column, start, depth,
                                    SATURATING, (REAL)product->low);
        else
          own(search_register_tile)(k_blocks, vector, column, start, depth,
                                    FOR_INFINITY, 0);
  }
}

/* Register tiles extend past the edges of the chunk.  The operands are zeroed
   there, since uninitialised values could be slow to add. */
INLINE void own(start_chunk)(own(product_k_blocks) * k_blocks,
                             const gm_product *product, gm_shape shape) {
  const size_t vectors =
      gm_ceil_div(shape.inner, REGISTER_TILE_VECTORS * VECTOR_LANES) *
      REGISTER_TILE_VECTORS;
  const size_t columns = gm_round_up(shape.axis, REGISTER_TILE_COLUMNS);
  for (size_t k = 0; k < gm_min(PRODUCT_K_BLOCK, gm_depth(product)); k++) {
    for (size_t vector = shape.inner / VECTOR_LANES; vector < vectors; vector++)
      k_blocks->a[k][vector] = (VECTOR){0};
    for (size_t column = shape.axis; column < columns; column++)
      k_blocks->b[column][k] = 0;
  }
  for (size_t column = 0; column < columns; column++)
    for (size_t vector = 0; vector < vectors; vector++) {
      k_blocks->best[column][vector] = (REAL)product->high + (VECTOR){0};
      k_blocks->where[column][vector] = (MASK){0} - 1;
    }
}

/* If an output has no score below `high`, its first sum wins, unless that sum
   is NaN.  Only in that case is a second pass needed, to look for an Inf. */
static TARGET void own(product)(const gm_product *given, gm_box chunk) {
  const gm_product product = *given; /* a copy that no store can alias */
  own(product_k_blocks) k_blocks;
  own(start_chunk)(&k_blocks, &product, chunk.shape);
  own(search_chunk)(&k_blocks, &product, chunk,
                    isinf(product.low) ? PLAIN : SATURATING);
  bool has_looked = false;
  for (size_t column = 0; column < chunk.shape.axis; column++)
    for (size_t row = 0; row < chunk.shape.inner; row++) {
      const gm_box at = {chunk.slice + row, chunk.row + column,
                         .page = chunk.page};
      const MASK *where = &k_blocks.where[column][row / VECTOR_LANES];
      const size_t lane = row % VECTOR_LANES;
      if ((*where)[lane] < 0 && !has_looked &&
          isnan(gm_sum_at(&product, at, 0))) {
        own(search_chunk)(&k_blocks, &product, chunk, FOR_INFINITY);
        has_looked = true;
      }
      const size_t none = has_looked ? gm_depth(&product) : 0;
      gm_finish_product(
          &product, at, k_blocks.best[column][row / VECTOR_LANES][lane],
          (*where)[lane] < 0 ? none : (size_t)(*where)[lane], true);
    }
}

#undef CHUNK_VECTORS
#undef REGISTER_TILE_VECTORS
#undef PACK_CASE
