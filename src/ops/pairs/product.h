/* The min-plus product: for each row of A and column of B, the winner of the
   sums along their common depth.  NaN is skipped.

   The backends search in float or double, which hold the sum of any two of the
   integers exactly, and they negate the operands to find a maximum.  They call
   what they find a score. */

#ifndef GM_OPS_PAIRS_PRODUCT_H
#define GM_OPS_PAIRS_PRODUCT_H

#include "ops/pairs/pairs.h"

/* Logicals and characters are given as GM_U8.  An integer result needs both
   operands to be of its class. */
typedef struct {
  gm_class type[2], result;
  bool largest;
} gm_product_arguments;

/* The matrices' rows are slices, and their columns are rows.  An operand with
   one page serves every page of `out`, and has a step of 0 there. */
typedef struct {
  gm_view operand[2], out;
  gm_class type[2], result;
  bool in_single; /* a float holds every score */
  double sign;
  double low, high; /* where scores saturate */
} gm_product;

/* A tile takes the whole depth, so the "memory" setting must hold this many
   rows and columns. */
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

/* Of the output at slice, row and page `at`, as Octave would compute it. */
GM_INLINE double gm_sum_at(const gm_product *product, gm_box at, size_t k) {
  const double a = gm_operand_at(product, 0, at.slice, k, at.page);
  const double b = gm_operand_at(product, 1, k, at.row, at.page);
  const double score =
      product->sign * (product->in_single ? (float)a + (float)b : a + b);
  return product->sign * (score < product->low    ? product->low
                          : score > product->high ? product->high
                                                  : score);
}

/* Writes one output, whose winner has the score `best`, unless all its sums are
   NaN.  The winner is at depth `k`, or if not `is_located` further on. */
GM_INLINE void gm_finish_product(const gm_product *product, gm_box at,
                                 double best, size_t k, bool is_located) {
  double sum = product->sign * best;
  /* A score does not tell the sign of a zero, nor Inf from NaN. */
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
