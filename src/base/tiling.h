/* Cutting a shape into boxes of one size, and finding a box by its number.  The
   executor's tiles, the threads' chunks and the pieces of a copy are all made
   this way. */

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

/* Boxes are numbered along the rows first, so a slice is covered from its first
   row to its last before the next slices begin. */
static inline gm_box gm_box_at(const gm_tiling *tiling, size_t number) {
  const gm_shape whole = tiling->whole;
  const gm_shape full = tiling->box;
  const gm_shape counts = gm_boxes_along(tiling);
  const size_t row = number % counts.axis * full.axis;
  const size_t slice = number / counts.axis % counts.inner * full.inner;
  const size_t page = number / counts.axis / counts.inner * full.outer;
  const gm_box box = {slice,
                      row,
                      page,
                      {gm_min(full.inner, whole.inner - slice),
                       gm_min(full.axis, whole.axis - row),
                       gm_min(full.outer, whole.outer - page)}};
  return box;
}

#endif
