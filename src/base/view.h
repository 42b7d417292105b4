/* A view describes a strided array on the host or a device, for both C and
   CUDA.  It does not own its memory, so a tile, a reversed array and a
   broadcast operand are all views of the original data. */

#ifndef GM_BASE_VIEW_H
#define GM_BASE_VIEW_H

#include "base/shape.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { GM_MAX_RANK = 8 };

/* The dimensions of a view that correspond to inner, axis and outer. */
enum { GM_SLICES, GM_ROWS, GM_PAGES, GM_AXES };

/* Devices are numbered from 1, as in the "device" setting. */
enum { GM_HOST = 0 };

/* Strides count elements.  A stride is 0 where the view is broadcast and
   negative where it is reversed. stride[0] is always 0 or 1. */
typedef struct {
  void *data;      /* null if there is no such array */
  double *indices; /* the winners' indices, laid out like `data`; or null */
  gm_element_type element_type;
  unsigned device; /* a device's number, or GM_HOST */
  size_t extent[GM_MAX_RANK];
  ptrdiff_t stride[GM_MAX_RANK];
  /* A lazy view has no memory.  Its `data` points to the program that computes
     it, and it starts at element number `first` of that program's result. */
  bool is_lazy;
  size_t first;
} gm_view;

GM_INLINE gm_shape gm_shape_of(const gm_view *view) {
  const gm_shape shape = {view->extent[GM_SLICES], view->extent[GM_ROWS],
                          view->extent[GM_PAGES]};
  return shape;
}

/* The view must not be broadcast across its slices. */
GM_INLINE ptrdiff_t gm_offset(const gm_view *view, size_t slice, size_t row,
                              size_t page) {
  return (ptrdiff_t)slice + (ptrdiff_t)row * view->stride[GM_ROWS] +
         (ptrdiff_t)page * view->stride[GM_PAGES];
}

GM_INLINE void *gm_element_at(const gm_view *view, ptrdiff_t offset) {
  return (char *)view->data +
         offset * (ptrdiff_t)gm_element_bytes(view->element_type);
}

/* Clamps a row to the view.  Repeating an element changes no winner, so windows
   that overhang the ends need no other special case. */
GM_INLINE size_t gm_nearest_row(const gm_view *view, ptrdiff_t row) {
  const ptrdiff_t last = (ptrdiff_t)view->extent[GM_ROWS] - 1;
  return (size_t)(row < 0 ? 0 : row < last ? row : last);
}

/* Returns a packed view, meaning one without gaps.  It has no indices. */
gm_view gm_packed_view(const void *data, gm_element_type element_type,
                       unsigned device, gm_shape shape);

/* Returns `view` with packed strides.  Broadcast dimensions keep their stride
   of 0. */
gm_view gm_packed(const gm_view *view);
bool gm_is_packed(const gm_view *view);

/* An element that is broadcast counts only once. */
size_t gm_stored_elements(const gm_view *view);

gm_view gm_view_in(const gm_view *view, gm_box box);

/* Whether both views refer to the same elements. */
bool gm_is_same_view(const gm_view *a, const gm_view *b);

/* Returns the view with its rows in reverse order. */
gm_view gm_flipped(const gm_view *view);

/* Returns the view's indices as an array of their own. */
gm_view gm_indices_of(const gm_view *view);

/* Copies are made one plane at a time.  A plane is dimensions 0 and 1 of a
   view, as in cudaMemcpy2D: dimension 0 is contiguous and dimension 1 is
   strided.  Given two views with the same extents, this function merges the
   dimensions that it can in both, to make the planes as few and as wide as
   possible. */
void gm_join_dimensions(gm_view *to, gm_view *from);
size_t gm_plane_count(const gm_view *view);
gm_view gm_plane(const gm_view *view, size_t number);
void gm_copy_plane_on_host(const gm_view *to, const gm_view *from);

#ifdef __cplusplus
}
#endif

#endif
