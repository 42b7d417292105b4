/* The loop for one KIND of element: it picks the way through each shape. */

INLINE void OWN(emit)(gm_winners out, size_t number, const ELEMENT *slice,
                      size_t pitch, size_t row) {
  ((ELEMENT *)out.values)[number] = slice[row * pitch];
  if (out.indices)
    out.indices[number] = (double)(int64_t)(row + 1);
}

#include "cpu/columns.inc"
#include "cpu/windows.inc"

INLINE void OWN(reduce_contiguous)(const ELEMENT *data, gm_shape shape,
                                   gm_winners out, gm_order order) {
  if (shape.length >= LONG_BLOCK)
    OWN(reduce_columns)(data, shape, LONG_BLOCK, out, order);
  else if (shape.length >= MEDIUM_BLOCK)
    OWN(reduce_columns)(data, shape, MEDIUM_BLOCK, out, order);
  else
    OWN(reduce_columns)(data, shape, SHORT_BLOCK, out, order);
}

static TARGET void OWN(reduce)(gm_order order, gm_view view, gm_winners out) {
  const gm_shape shape = view.shape;
  if (view.pitch == 1 && shape.length >= SHORT_BLOCK)
    GM_WITH_METHOD_FIXED(order,
                         OWN(reduce_contiguous)(view.data, shape, out, order));
  else if (shape.stride < SMALL_STRIDE && shape.length <= SMALL_LENGTH &&
           shape.stride * sizeof(ELEMENT) < LINE_BYTES)
    OWN(reduce_small_pages)(view.data, view, out, order);
  else
    OWN(reduce_large_pages)(view.data, view, out, order);
}

#undef KIND
