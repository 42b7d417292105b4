/* The one description of an array, for C and CUDA alike.  A tile, a reversed
   array and a broadcast operand are all views of memory that is not theirs. */

#ifndef GM_BASE_VIEW_H
#define GM_BASE_VIEW_H

#include "base/shape.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { GM_MAX_RANK = 8 };

/* The dimensions that a gm_shape names. */
enum { GM_SLICES, GM_ROWS, GM_PAGES, GM_AXES };

/* Devices are numbered from 1, as in the "device" setting. */
enum { GM_HOST = 0 };

/* Steps count elements.  One is 0 where the view is broadcast, and negative
   where it is reversed, but the first is always 0 or 1. */
typedef struct {
  void *data;      /* null if there is no such array */
  double *indices; /* of winners, laid out as their values are; or null */
  gm_element_type element_type;
  unsigned device; /* where it lives */
  size_t extent[GM_MAX_RANK];
  ptrdiff_t stride[GM_MAX_RANK];
  /* A lazy view has no memory.  Its `data` points to the program that computes
     it, and it starts at element number `first` of that. */
  bool is_lazy;
  size_t first;
} gm_view;

GM_INLINE gm_shape gm_shape_of(const gm_view *view) {
  const gm_shape shape = {view->extent[GM_SLICES], view->extent[GM_ROWS],
                          view->extent[GM_PAGES]};
  return shape;
}

/* For a view that is not broadcast across its slices. */
GM_INLINE ptrdiff_t gm_offset(const gm_view *view, size_t slice, size_t row,
                              size_t page) {
  return (ptrdiff_t)slice + (ptrdiff_t)row * view->stride[GM_ROWS] +
         (ptrdiff_t)page * view->stride[GM_PAGES];
}

GM_INLINE void *gm_element_at(const gm_view *view, ptrdiff_t offset) {
  return (char *)view->data +
         offset * (ptrdiff_t)gm_element_bytes(view->element_type);
}

/* A row outside the view stands for the nearest one inside.  Repeating an
   element changes no winner, so windows need no other care at the ends. */
GM_INLINE size_t gm_nearest_row(const gm_view *view, ptrdiff_t row) {
  const ptrdiff_t last = (ptrdiff_t)view->extent[GM_ROWS] - 1;
  return (size_t)(row < 0 ? 0 : row < last ? row : last);
}

/* A view with no gaps and no indices. */
gm_view gm_packed_view(const void *data, gm_element_type element_type,
                       unsigned device, gm_shape shape);

/* The same with the steps that close its gaps.  It stays broadcast. */
gm_view gm_packed(const gm_view *view);
bool gm_is_packed(const gm_view *view);

/* Each counts once, however it is broadcast. */
size_t gm_stored_elements(const gm_view *view);

gm_view gm_view_in(const gm_view *view, gm_box box);

/* Whether both stand for the same elements. */
bool gm_is_same_view(const gm_view *a, const gm_view *b);

/* The last row first. */
gm_view gm_flipped(const gm_view *view);

/* Its indices, as an array of their own. */
gm_view gm_indices_of(const gm_view *view);

/* Copies go by planes: dimension 0 is contiguous, as in cudaMemcpy2D, and
   dimension 1 is not.  This joins what dimensions it can of two views with the
   same extents, to make the planes as few and as wide as they can be. */
void gm_join_dimensions(gm_view *to, gm_view *from);
size_t gm_plane_count(const gm_view *view);
gm_view gm_plane(const gm_view *view, size_t number);
void gm_copy_plane_on_host(const gm_view *to, const gm_view *from);

#ifdef __cplusplus
}
#endif

#endif
