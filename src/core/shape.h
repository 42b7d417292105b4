/* The one shape that every reduction has by the time a backend sees it. */

#ifndef GM_CORE_SHAPE_H
#define GM_CORE_SHAPE_H

#include <stddef.h>

/* A stride x length x count array, reduced along its length.  It has `count`
   pages of `length` rows; a slice takes one element from each row of a page. */
typedef struct {
  size_t stride, length, count;
} gm_shape;

static inline size_t gm_slices(gm_shape shape) {
  return shape.stride * shape.count;
}

static inline size_t gm_elements(gm_shape shape) {
  return gm_slices(shape) * shape.length;
}

static inline size_t gm_ceil_div(size_t a, size_t b) {
  return (a + b - 1) / b;
}

static inline size_t gm_least(size_t a, size_t b) {
  return a < b ? a : b;
}

static inline size_t gm_most(size_t a, size_t b) {
  return a > b ? a : b;
}

#endif
