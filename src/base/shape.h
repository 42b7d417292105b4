/* The three axes of a search along one dimension, and boxes cut from them. */

#ifndef GM_BASE_SHAPE_H
#define GM_BASE_SHAPE_H

#include "base/kinds.h"

/* A stride x length x count array, searched along its length.  It has `count`
   pages of `length` rows; a slice takes one element from each row of a page. */
typedef struct {
  size_t stride, length, count;
} gm_shape;

typedef struct {
  size_t slice, row, page; /* of its first element */
  gm_shape shape;
} gm_box;

GM_INLINE size_t gm_slices(gm_shape shape) {
  return shape.stride * shape.count;
}

GM_INLINE size_t gm_elements(gm_shape shape) {
  return gm_slices(shape) * shape.length;
}

/* The same slices with another length. */
GM_INLINE gm_shape gm_with_length(gm_shape shape, size_t length) {
  shape.length = length;
  return shape;
}

GM_INLINE size_t gm_ceil_div(size_t a, size_t b) {
  return (a + b - 1) / b;
}

GM_INLINE size_t gm_least(size_t a, size_t b) {
  return a < b ? a : b;
}

GM_INLINE size_t gm_most(size_t a, size_t b) {
  return a > b ? a : b;
}

#endif
