/* An array, or a box cut from one, as the scans read and write it. */

#ifndef GM_CORE_GRID_H
#define GM_CORE_GRID_H

#include "core/results.h"
#include "core/source.h"

typedef struct {
  void *values;
  double *indices; /* laid out as the values are; may be null */
  gm_shape shape;
  ptrdiff_t pitch; /* elements from row to row, negative once flipped */
  size_t page_pitch;
} gm_grid;

GM_INLINE ptrdiff_t gm_offset(const gm_grid *grid, size_t slice, size_t row,
                              size_t page) {
  return (ptrdiff_t)(slice + page * grid->page_pitch) +
         (ptrdiff_t)row * grid->pitch;
}

/* A row outside the grid stands for the nearest one inside.  Repeating an
   element changes no winner, so windows need no other care at the ends. */
GM_INLINE size_t gm_nearest_row(const gm_grid *grid, ptrdiff_t row) {
  const ptrdiff_t last = (ptrdiff_t)grid->shape.length - 1;
  return (size_t)(row < 0 ? 0 : row < last ? row : last);
}

static inline gm_grid gm_dense_grid(void *values, double *indices,
                                    gm_shape shape) {
  const gm_grid grid = {values, indices, shape, (ptrdiff_t)shape.stride,
                        shape.stride * shape.length};
  return grid;
}

/* The box of this shape that starts `offset` elements into the grid. */
static inline gm_grid gm_box(gm_grid grid, gm_kind kind, ptrdiff_t offset,
                             gm_shape shape) {
  grid.values =
      (char *)grid.values + offset * (ptrdiff_t)gm_element_bytes(kind);
  grid.indices = grid.indices ? grid.indices + offset : NULL;
  grid.shape = shape;
  return grid;
}

/* The same elements, last row first. */
static inline gm_grid gm_flipped(gm_grid grid, gm_kind kind) {
  grid = gm_box(grid, kind, gm_offset(&grid, 0, grid.shape.length - 1, 0),
                grid.shape);
  grid.pitch = -grid.pitch;
  return grid;
}

/* Memory that is handed out in turn.  With a null start it only counts. */
typedef struct {
  char *start;
  size_t used;
} gm_arena;

static inline void *gm_take(gm_arena *arena, size_t bytes) {
  char *piece = arena->start ? arena->start + arena->used : NULL;
  arena->used += gm_padded(bytes);
  return piece;
}

static inline gm_grid gm_take_grid(gm_arena *arena, gm_kind kind,
                                   gm_shape shape, bool with_indices) {
  const size_t elements = gm_elements(shape);
  void *values = gm_take(arena, elements * gm_element_bytes(kind));
  void *indices =
      with_indices ? gm_take(arena, elements * sizeof(double)) : NULL;
  return gm_dense_grid(values, (double *)indices, shape);
}

/* For the same slices as `like`, with indices. */
static inline gm_grid gm_take_rows(gm_arena *arena, gm_kind kind, gm_shape like,
                                   size_t rows) {
  like.length = rows;
  return gm_take_grid(arena, kind, like, true);
}

#endif
