/* Reducing a sparse matrix without expanding it. */

#ifndef GM_CPU_SPARSE_H
#define GM_CPU_SPARSE_H

#include "ops/results.h"

/* Compressed columns, as Octave stores them. */
typedef struct {
  size_t rows, columns;
  const int64_t *column_starts, *row_numbers;
  const void *data;
} gm_sparse;

/* What is known of a slice so far.  It starts as zeros. */
typedef struct {
  const void *best; /* among the stored elements */
  size_t best_row;
  size_t first_gap; /* the first row that is not stored */
} gm_sparse_slice;

/* Reduces `matrix`, read in column order as `shape`, with one of `slices` for
   each winner.  The indices are linear. */
void gm_sparse_reduce(gm_order order, gm_sparse matrix, gm_shape shape,
                      gm_sparse_slice *slices, gm_winners out);

#endif
