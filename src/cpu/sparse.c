#include "cpu/sparse.h"

#include <math.h>

#include "base/compare.h"

/* Maps a position in the matrix to a slice and to a row of that slice.  In each
   pair of strides, [0] multiplies the matrix row and [1] the matrix column. */
typedef struct {
  size_t slices, axis, slice_stride[2], row_stride[2];
} numbering;

static numbering numbering_of(const gm_sparse *matrix) {
  numbering n = {.slices = 1, .axis = 1};
  for (size_t dim = 0; dim < 2; dim++) {
    size_t *count = matrix->reduced[dim] ? &n.axis : &n.slices;
    (matrix->reduced[dim] ? n.row_stride : n.slice_stride)[dim] = *count;
    *count *= matrix->extent[dim];
  }
  return n;
}

#define FOR_EACH_STORED(matrix)                                                \
  for (size_t column = 0; column < matrix->extent[1]; column++)                \
    for (int64_t k = matrix->column_starts[column];                            \
         k < matrix->column_starts[column + 1]; k++)

static size_t place_by(const size_t stride[2], const gm_sparse *matrix,
                       int64_t k, size_t column) {
  return (size_t)matrix->row_numbers[k] * stride[0] + column * stride[1];
}

static void visit_stored(gm_order order, const gm_sparse *matrix,
                         gm_sparse_slice *slices) {
  const numbering n = numbering_of(matrix);
  const size_t bytes = gm_element_bytes(order.element_type);
  memset(slices, 0, n.slices * sizeof *slices);
  FOR_EACH_STORED (matrix) {
    const size_t row = place_by(n.row_stride, matrix, k, column);
    const void *element = (const char *)matrix->data + (size_t)k * bytes;
    gm_sparse_slice *slice =
        &slices[place_by(n.slice_stride, matrix, k, column)];
    slice->first_gap += row == slice->first_gap;
    if (!slice->best || gm_beats(order, element, slice->best)) {
      slice->best = element;
      slice->best_row = row;
    }
  }
}

/* Compares the slice's first implicit zero with its best stored element.  The
   earlier of the two wins a tie. */
static void offer_first_gap(gm_order order, gm_sparse_slice *slice) {
  static const gm_complex64 zero;
  if (!slice->best || (slice->first_gap < slice->best_row
                           ? !gm_beats(order, slice->best, &zero)
                           : gm_beats(order, &zero, slice->best))) {
    slice->best = &zero;
    slice->best_row = slice->first_gap;
  }
}

static size_t index_of(const gm_sparse *matrix, size_t slice, size_t row) {
  if (!matrix->linear || (matrix->reduced[0] && matrix->reduced[1]))
    return row;
  return matrix->reduced[0] ? row + slice * matrix->extent[0]
                            : slice + row * matrix->extent[0];
}

static void find_winners(gm_order order, const gm_sparse *matrix,
                         gm_sparse_slice *slices, gm_winners out) {
  const numbering n = numbering_of(matrix);
  const size_t bytes = gm_element_bytes(order.element_type);
  visit_stored(order, matrix, slices);
  for (size_t k = 0; k < n.slices; k++) {
    if (slices[k].first_gap < n.axis)
      offer_first_gap(order, &slices[k]);
    memcpy((char *)out.values + k * bytes, slices[k].best, bytes);
    if (out.indices)
      out.indices[k] = (double)(index_of(matrix, k, slices[k].best_row) + 1);
  }
}

/* A sparse matrix is double (real or complex) or logical, and every stored
   logical is true. */
static void add_up(gm_order order, const gm_sparse *matrix, size_t parts,
                   double *totals) {
  static const double one = 1;
  const numbering n = numbering_of(matrix);
  memset(totals, 0, n.slices * parts * sizeof *totals);
  FOR_EACH_STORED (matrix) {
    const double *x = order.element_type == GM_INT8
                          ? &one
                          : (const double *)matrix->data + (size_t)k * parts;
    const size_t last = order.element_type == GM_COMPLEX64;
    if (order.nan_key && (isnan(x[0]) || isnan(x[last])))
      continue;
    for (size_t part = 0; part <= last; part++)
      totals[place_by(n.slice_stride, matrix, k, column) * parts + part] +=
          x[part];
  }
}

void gm_sparse_reduce(gm_order order, const gm_sparse *matrix,
                      gm_sparse_slice *slices, gm_results out) {
  for (size_t side = 0; side < gm_sides(&out); side++)
    find_winners(gm_order_of_side(order, side), matrix, slices,
                 gm_side(&out, side));
  if (out.field[GM_TOTALS])
    add_up(order, matrix, gm_total_components(&out), out.field[GM_TOTALS]);
}
