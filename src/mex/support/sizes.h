/* Converts between the dimensions of an mxArray and gm_size.  Also raises the
   errors for sizes that do not conform or do not fit in memory. */

#ifndef GM_MEX_SUPPORT_SIZES_H
#define GM_MEX_SUPPORT_SIZES_H

#include <mex.h>

#include "base/size.h"

gm_size gm_size_of(const mxArray *array);

/* The number of matrices in an array: the product of its extents past the first
   two. */
static inline double gm_page_count(gm_size size) {
  return gm_size_count((gm_size){size.rank - 2, size.extents + 2});
}

mxArray *gm_size_vector(gm_size size);

/* Formats a size, as in "2x3". */
const char *gm_size_text(gm_size size);

/* Raises an error unless the sizes broadcast. */
gm_size gm_broadcast_size(gm_size a, gm_size b);

/* Raises the package's error if there is no room for an array.  Call it before
   allocating, or Octave would raise its own error instead. */
void gm_require_room(gm_size size, size_t element_bytes);

#endif
