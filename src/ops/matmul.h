/* The ordinary matrix product, which each backend leaves to a BLAS library.

   BLAS rounds differently for different sizes.  A product that is computed more
   than once must give the same bits each time, so it is always computed in the
   same panels of whole columns. */

#ifndef GM_OPS_MATMUL_H
#define GM_OPS_MATMUL_H

#include "ops/task.h"

/* out = a * b, for one tile.  A matrix is viewed with its rows as the inner
   extent and its columns as the axis, and all three have one element type.  An
   operand that is `transposed` is viewed as it is stored. */
typedef struct {
  gm_view operand[2], out;
  bool transposed[2];
} gm_matmul;

/* No extent may exceed this, which is the limit of a 32-bit BLAS. */
enum { GM_MAX_MATMUL_EXTENT = INT32_MAX };

/* The task keeps a pointer to `whole`. */
gm_task gm_matmul_task(const gm_matmul *whole);

gm_matmul gm_matmul_of(const gm_tile *tile);

static inline size_t gm_matmul_depth(const gm_matmul *matmul) {
  return matmul->operand[0].extent[matmul->transposed[0] ? GM_SLICES : GM_ROWS];
}

/* A product that is never stored.  `whole.out` is a lazy view, and the operands
   are where the product is computed. */
typedef struct gm_lazy_matmul {
  gm_matmul whole;
  size_t panel_columns;
} gm_lazy_matmul;

/* The product of one panel, which starts at `column`, into `memory`. */
gm_matmul gm_panel_of(const gm_lazy_matmul *matmul, size_t column,
                      void *memory);

#endif
