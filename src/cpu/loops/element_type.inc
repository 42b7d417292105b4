/* The reduction for one ELEMENT_TYPE.  It picks a loop by the shape of the
   input: columns.inc for contiguous slices, and panels.inc for strided or very
   short ones. */

INLINE KEY own(lower)(KEY a, KEY b) {
  return a < b ? a : b;
}

INLINE void own(emit)(gm_winners out, size_t number, const ELEMENT *slice,
                      size_t pitch, size_t row) {
  ((ELEMENT *)out.values)[number] = slice[row * pitch];
  if (out.indices)
    out.indices[number] = (double)(int64_t)(row + 1);
}

/* Writes the total of a slice of `axis` elements.  Its partial sums are in
   `lanes` entries of `sum`, `spacing` apart.  The partial sums of the imaginary
   part start `pitch` entries later. */
INLINE void own(emit_total)(const gm_results *out, size_t number,
                            const double *sum, size_t pitch, size_t lanes,
                            size_t spacing, size_t axis, gm_order order) {
  for (size_t part = 0; part < PARTS; part++) {
    double total = (double)-(int64_t)(axis * gm_sum_bias(order));
    for (size_t lane = 0; lane < lanes; lane++)
      total += sum[part * pitch + lane * spacing];
    ((double *)out->field[GM_TOTALS])[number * PARTS + part] = total;
  }
}

#ifdef REAL
#include "cpu/loops/numbers.inc"
#endif
#include "cpu/loops/columns.inc"
#include "cpu/loops/panels.inc"

static TARGET void own(reduce)(gm_order order, const gm_view *view,
                               const gm_results *out) {
  const gm_shape shape = gm_shape_of(view);
  const size_t pitch = (size_t)view->stride[GM_ROWS];
  if (pitch == 1 && shape.axis >= SHORT_SEGMENT)
    SPECIALISE(own(reduce_columns)(view->data, shape, sides, out, order));
  else if (shape.inner < SMALL_INNER && shape.axis <= SMALL_AXIS &&
           shape.inner * sizeof(ELEMENT) < LINE_BYTES)
    own(reduce_small_pages)(view->data, shape, pitch, out, order);
  else
    own(reduce_large_pages)(view->data, shape, pitch, out, order);
}

#undef ELEMENT_TYPE
#undef REAL
