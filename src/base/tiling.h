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
  const gm_shape counts = {gm_ceil_div(tiling->whole.inner, tiling->box.inner),
                           gm_ceil_div(tiling->whole.axis, tiling->box.axis),
                           gm_ceil_div(tiling->whole.outer, tiling->box.outer)};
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
  const size_t row = number % counts.axis * most.axis;
  const size_t slice = number / counts.axis % counts.inner * most.inner;
  const size_t page = number / counts.axis / counts.inner * most.outer;
  const gm_box box = {slice,
                      row,
                      page,
                      {gm_min(most.inner, whole.inner - slice),
                       gm_min(most.axis, whole.axis - row),
                       gm_min(most.outer, whole.outer - page)}};
  return box;
}

#endif
