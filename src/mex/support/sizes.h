/* The sizes of Octave's arrays, and errors about them. */

#ifndef GM_MEX_SUPPORT_SIZES_H
#define GM_MEX_SUPPORT_SIZES_H

#include <mex.h>

#include "base/size.h"

gm_size gm_size_of(const mxArray *array);

/* The matrices in an array. */
static inline double gm_page_count(gm_size size) {
  return gm_size_count((gm_size){size.rank - 2, size.extents + 2});
}

mxArray *gm_size_vector(gm_size size);

/* As in "2x3". */
const char *gm_size_text(gm_size size);

/* Raises an error unless the sizes broadcast. */
gm_size gm_broadcast_size(gm_size a, gm_size b);

/* Raises our own error, before Octave's, if there is no room for an array. */
void gm_require_room(gm_size size, size_t element_bytes);

#endif
