#include "cpu/sparse.h"

#include "base/compare.h"

static void visit_stored(gm_order order, gm_sparse matrix, gm_shape shape,
                         gm_sparse_slice *slices) {
  const size_t bytes = gm_element_bytes(order.kind);
  for (size_t column = 0; column < matrix.columns; column++)
    for (int64_t k = matrix.column_starts[column];
         k < matrix.column_starts[column + 1]; k++) {
      const size_t place = column * matrix.rows + (size_t)matrix.row_numbers[k];
      const size_t row = place / shape.stride % shape.length;
      const size_t page = place / shape.stride / shape.length;
      const void *element = (const char *)matrix.data + (size_t)k * bytes;
      gm_sparse_slice *slice =
          &slices[page * shape.stride + place % shape.stride];
      if (row == slice->first_gap)
        slice->first_gap++;
      if (!slice->best || gm_beats(order, element, slice->best)) {
        slice->best = element;
        slice->best_row = row;
      }
    }
}

static void offer_first_gap(gm_order order, gm_sparse_slice *slice) {
  static const gm_complex64 zero;
  if (!slice->best || (slice->first_gap < slice->best_row
                           ? !gm_beats(order, slice->best, &zero)
                           : gm_beats(order, &zero, slice->best))) {
    slice->best = &zero;
    slice->best_row = slice->first_gap;
  }
}

void gm_sparse_reduce(gm_order order, gm_sparse matrix, gm_shape shape,
                      gm_sparse_slice *slices, gm_winners out) {
  const size_t bytes = gm_element_bytes(order.kind);
  visit_stored(order, matrix, shape, slices);
  for (size_t k = 0; k < gm_slices(shape); k++) {
    gm_sparse_slice *slice = &slices[k];
    if (slice->first_gap < shape.length)
      offer_first_gap(order, slice);
    memcpy((char *)out.values + k * bytes, slice->best, bytes);
    const size_t row = k / shape.stride * shape.length + slice->best_row;
    if (out.indices)
      out.indices[k] = (double)(row * shape.stride + k % shape.stride + 1);
  }
}
