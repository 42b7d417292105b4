/* The min-plus product: for each row i of A and column j of B, the winner of
   A(i,k) + B(k,j) over k.  The number of values of k is the depth.  Sums that
   are NaN are skipped.

   The backends compute in float or double, whichever holds the sum of two
   integer operands exactly, and they negate the operands to find a maximum.  A
   sum in that form is called a score. */

#ifndef GM_OPS_PAIRS_PRODUCT_H
#define GM_OPS_PAIRS_PRODUCT_H

#include "ops/pairs/pairs.h"

/* Logicals and characters are given as GM_U8.  If the result has an integer
   class, both operands must have that class. */
typedef struct {
  gm_class type[2], result;
  bool largest;
} gm_product_arguments;

/* The arguments for one tile.  Each matrix is viewed with its rows as the inner
   extent and its columns as the axis.  An operand with one page is broadcast to
   every page of `out` by a page stride of 0. */
typedef struct {
  gm_view operand[2], out;
  gm_class type[2], result;
  bool in_single; /* a float holds every score */
  double sign;
  double low, high; /* the limits at which scores saturate */
} gm_product;

/* Tiles are never cut along the depth, so the "memory" setting must hold this
   many whole rows of A and columns of B. */
enum { GM_PRODUCT_LINES = 512 };

gm_task gm_product_task(const gm_product_arguments *arguments, const gm_view *a,
                        const gm_view *b, const gm_view *out);

gm_product gm_product_of(const gm_tile *tile);

GM_INLINE size_t gm_depth(const gm_product *product) {
  return product->operand[0].extent[GM_ROWS];
}

GM_INLINE double gm_operand_at(const gm_product *product, size_t number,
                               size_t row, size_t column, size_t page) {
  const gm_view *view = &product->operand[number];
  const ptrdiff_t offset = gm_offset(view, row, column, page);
  switch (product->type[number]) {
#define GM_CASE(name, Stored)                                                  \
  case name:                                                                   \
    return ((const Stored *)view->data)[offset];
    GM_FOR_EACH_STORED_CLASS(GM_CASE)
#undef GM_CASE
  default:
    return 0;
  }
}

/* The kth sum of the output at `at`, rounded and saturated as in Octave. */
GM_INLINE double gm_sum_at(const gm_product *product, gm_box at, size_t k) {
  const double a = gm_operand_at(product, 0, at.slice, k, at.page);
  const double b = gm_operand_at(product, 1, k, at.row, at.page);
  const double score =
      product->sign * (product->in_single ? (float)a + (float)b : a + b);
  return product->sign * (score < product->low    ? product->low
                          : score > product->high ? product->high
                                                  : score);
}

/* Writes the output at `at`.  `best` is its winner's score, or product->high if
   all its sums are NaN.  The winner is at depth `k` if `is_located`, and
   otherwise at `k` or later. */
GM_INLINE void gm_finish_product(const gm_product *product, gm_box at,
                                 double best, size_t k, bool is_located) {
  double sum = product->sign * best;
  /* A score does not keep the sign of a zero, nor tell Inf from all NaN, so
     those cases recompute the winning sum. */
  if (best == 0 || best == product->high ||
      (!is_located && product->out.indices)) {
    while (k < gm_depth(product) && gm_sum_at(product, at, k) != sum)
      k++;
    k = k < gm_depth(product) ? k : 0;
    sum = best == 0 || best == product->high ? gm_sum_at(product, at, k) : sum;
  }
  const ptrdiff_t offset = gm_offset(&product->out, at.slice, at.row, at.page);
  if (product->out.indices)
    product->out.indices[offset] = (double)(k + 1);
  switch (product->result) {
#define GM_CASE(name, Stored)                                                  \
  case name:                                                                   \
    ((Stored *)product->out.data)[offset] = (Stored)sum;                       \
    break;
    GM_FOR_EACH_STORED_CLASS(GM_CASE)
#undef GM_CASE
  default:
    break;
  }
}

#endif
