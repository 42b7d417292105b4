/* Reduces a sparse matrix without expanding it.  One pass finds each slice's
   best stored element and its first implicit zero, and the better of those two
   is the winner. */

#ifndef GM_CPU_SPARSE_H
#define GM_CPU_SPARSE_H

#include "ops/reduce/results.h"

/* A matrix in compressed sparse column form, as Octave stores it.  `reduced`
   marks the dimensions to reduce, and `linear` asks for linear indices. */
typedef struct {
  size_t extent[2];
  const int64_t *column_starts, *row_numbers;
  const void *data;
  bool reduced[2], linear;
} gm_sparse;

/* What is known of a slice so far. */
typedef struct {
  const void *best; /* among the stored elements */
  size_t best_row;
  size_t first_gap; /* the first row that is not stored */
} gm_sparse_slice;

/* `slices` is scratch memory, with one entry for each slice of the result. */
void gm_sparse_reduce(gm_order order, const gm_sparse *matrix,
                      gm_sparse_slice *slices, gm_results out);

#endif
