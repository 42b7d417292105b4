/* An argument to be reduced: an Octave array, or a gpudata. */

#ifndef GM_MEX_ARRAYS_H
#define GM_MEX_ARRAYS_H

#include "core/order.h"
#include "core/settings.h"
#include "mex/results.h"

typedef struct {
  const mxArray *value;
  mxClassID class_id;
  gm_criteria criteria; /* its kind and signedness */
  gm_size size;
  const void *data;
  size_t device; /* the card that holds it, or 0 for the host */
} gm_array;

bool gm_is_gpudata(const mxArray *value);

/* Sparse and other compact arrays are expanded.  Raises an error for a value
   with no order, or a stale gpudata. */
gm_array gm_array_of(const mxArray *value);

/* It polls for Ctrl-C. */
void gm_copy_to_host(void *target, gm_array array, gm_settings settings);

#endif
