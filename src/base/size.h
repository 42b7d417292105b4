/* The dimensions of an array as Octave sees them, with its rules for
   broadcasting and for the default dimension.  Unlike a view, a size may have
   any rank. */

#ifndef GM_BASE_SIZE_H
#define GM_BASE_SIZE_H

#include "base/shape.h"

typedef struct {
  size_t rank;
  const size_t *extents;
} gm_size;

/* Indices are doubles, which represent every integer up to this limit. */
#define GM_MAX_ELEMENTS 0x1p53

static inline size_t gm_extent(gm_size size, size_t dim) {
  return dim < size.rank ? size.extents[dim] : 1;
}

static inline bool gm_is_vector(gm_size size) {
  return size.rank == 2 && (size.extents[0] == 1 || size.extents[1] == 1);
}

static inline bool gm_is_same_size(gm_size a, gm_size b) {
  return a.rank == b.rank &&
         memcmp(a.extents, b.extents, a.rank * sizeof *a.extents) == 0;
}

static inline size_t gm_size_elements(gm_size size) {
  size_t elements = 1;
  for (size_t dim = 0; dim < size.rank; dim++)
    elements *= size.extents[dim];
  return elements;
}

/* As gm_size_elements, for a size whose product may overflow size_t. */
static inline double gm_size_count(gm_size size) {
  double elements = 1;
  for (size_t dim = 0; dim < size.rank; dim++)
    elements *= (double)size.extents[dim];
  return elements;
}

/* Returns the shape of a search along dimension `dim`, which counts from 0 and
   may be past the last dimension. */
static inline gm_shape gm_shape_along(gm_size size, size_t dim) {
  gm_shape shape = {1, 1, 1};
  for (size_t k = 0; k < size.rank; k++)
    *(k < dim    ? &shape.inner
      : k == dim ? &shape.axis
                 : &shape.outer) *= size.extents[k];
  return shape;
}

/* Returns the first dimension whose extent is not 1, counting from 0. */
static inline size_t gm_default_dim(gm_size size) {
  for (size_t dim = 0; dim < size.rank; dim++)
    if (size.extents[dim] != 1)
      return dim;
  return 0;
}

/* Writes the extents that two sizes broadcast to, as many as the higher rank.
   Returns false if they do not conform.  `extents` may be those of `a`. */
static inline bool gm_broadcast_extents(gm_size a, gm_size b, size_t *extents) {
  bool conform = true;
  for (size_t dim = 0; dim < gm_max(a.rank, b.rank); dim++) {
    const size_t first = gm_extent(a, dim);
    const size_t second = gm_extent(b, dim);
    conform &= first == second || first == 1 || second == 1;
    extents[dim] = first == 1 ? second : first;
  }
  return conform;
}

#endif
