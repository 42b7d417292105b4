/* Making results without Octave copying them on return. */

#ifndef GM_MEX_SUPPORT_RESULTS_H
#define GM_MEX_SUPPORT_RESULTS_H

#include <mex.h>
#include <stdbool.h>

typedef struct {
  size_t rank;
  const size_t *extents;
} gm_size;

gm_size gm_size_of(const mxArray *array);

static inline size_t gm_extent(gm_size size, size_t dim) {
  return dim < size.rank ? size.extents[dim] : 1;
}

static inline bool gm_is_vector(gm_size size) {
  return size.rank == 2 && (size.extents[0] == 1 || size.extents[1] == 1);
}

bool gm_is_same_size(gm_size a, gm_size b);

size_t gm_size_elements(gm_size size);

/* The same where it may be too large to count exactly. */
double gm_size_count(gm_size size);

/* The matrices in an array. */
static inline double gm_page_count(gm_size size) {
  return gm_size_count((gm_size){size.rank - 2, size.extents + 2});
}

mxArray *gm_size_vector(gm_size size);

/* Raises our own error, before Octave's, if there is no room for an array. */
void gm_require_room(gm_size size, size_t element_bytes);

/* One element, which is not real if it is to be complex. */
mxArray *gm_new_seed(mxClassID class_id, bool complex);

/* An array for the caller to fill completely. */
mxArray *gm_new_result(gm_size size, mxClassID class_id, bool complex);

/* The same, slower for small ones, that stays complex whatever is put in it. */
mxArray *gm_new_octave_array(gm_size size, mxClassID class_id, bool complex);

/* The winners of a char array arrive as bytes at the start of the doubles. */
void gm_widen_characters(mxArray *values);

/* A filled result, made real if its imaginary parts are all zero. */
mxArray *gm_narrowed(mxArray *result);

#endif
