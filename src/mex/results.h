/* Making results without Octave copying them on return. */

#ifndef GM_MEX_RESULTS_H
#define GM_MEX_RESULTS_H

#include <mex.h>
#include <stdbool.h>

typedef struct {
  size_t rank;
  size_t *extents;
} gm_size;

gm_size gm_size_of(const mxArray *array);

size_t gm_size_elements(gm_size size);

/* An array for the caller to fill completely. */
mxArray *gm_new_result(gm_size size, mxClassID class_id, bool complex);

#endif
