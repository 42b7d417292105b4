/* The shape of a search along one dimension, and boxes cut from that shape.  An
   array of any rank is treated as having three extents: the dimensions before
   the searched one, the searched one, and those after it. */

#ifndef GM_BASE_SHAPE_H
#define GM_BASE_SHAPE_H

#include "base/element_types.h"

/* An inner x axis x outer array, searched along `axis`.  It has `outer` pages,
   each of `axis` rows of `inner` contiguous elements.  A slice takes one
   element from each row of a page. */
typedef struct {
  size_t inner, axis, outer;
} gm_shape;

typedef struct {
  size_t slice, row, page; /* the position of the box's first element */
  gm_shape shape;
} gm_box;

GM_INLINE size_t gm_slices(gm_shape shape) {
  return shape.inner * shape.outer;
}

GM_INLINE size_t gm_elements(gm_shape shape) {
  return gm_slices(shape) * shape.axis;
}

/* Returns the same slices with another number of rows. */
GM_INLINE gm_shape gm_with_axis(gm_shape shape, size_t axis) {
  shape.axis = axis;
  return shape;
}

GM_INLINE size_t gm_ceil_div(size_t a, size_t b) {
  return (a + b - 1) / b;
}

GM_INLINE size_t gm_round_up(size_t a, size_t multiple) {
  return gm_ceil_div(a, multiple) * multiple;
}

/* The largest power of two that is at most `a`, which must not be 0. */
static inline size_t gm_bit_floor(size_t a) {
  return (size_t)1 << (63 - __builtin_clzl(a));
}

GM_INLINE size_t gm_min(size_t a, size_t b) {
  return a < b ? a : b;
}

GM_INLINE size_t gm_max(size_t a, size_t b) {
  return a > b ? a : b;
}

#endif
