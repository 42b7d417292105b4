/* Cutting a shape into boxes of one size: the executor's tiles, the threads'
   chunks and the pieces of a copy. */

#ifndef GM_BASE_TILING_H
#define GM_BASE_TILING_H

#include "base/shape.h"

/* The last box along each axis may be smaller than `box`. */
typedef struct {
  gm_shape whole, box;
} gm_tiling;

/* How many boxes lie along each axis. */
static inline gm_shape gm_boxes_along(const gm_tiling *tiling) {
  const gm_shape counts = {
      gm_ceil_div(tiling->whole.stride, tiling->box.stride),
      gm_ceil_div(tiling->whole.length, tiling->box.length),
      gm_ceil_div(tiling->whole.count, tiling->box.count)};
  return counts;
}

static inline size_t gm_box_count(const gm_tiling *tiling) {
  return gm_elements(gm_boxes_along(tiling));
}

/* In the order of their numbers, boxes take each slice from its first row to
   its last before they move on to other slices. */
static inline gm_box gm_box_at(const gm_tiling *tiling, size_t number) {
  const gm_shape whole = tiling->whole;
  const gm_shape most = tiling->box;
  const gm_shape counts = gm_boxes_along(tiling);
  const size_t row = number % counts.length * most.length;
  const size_t slice = number / counts.length % counts.stride * most.stride;
  const size_t page = number / counts.length / counts.stride * most.count;
  const gm_box box = {slice,
                      row,
                      page,
                      {gm_least(most.stride, whole.stride - slice),
                       gm_least(most.length, whole.length - row),
                       gm_least(most.count, whole.count - page)}};
  return box;
}

#endif
