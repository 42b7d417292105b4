/* An argument to be searched: an Octave array, or a gpudata. */

#ifndef GM_MEX_SUPPORT_ARRAYS_H
#define GM_MEX_SUPPORT_ARRAYS_H

#include "base/order.h"
#include "base/view.h"
#include "mex/support/results.h"

typedef struct {
  const mxArray *value;
  mxClassID class_id;
  gm_criteria criteria; /* its kind and signedness */
  gm_size size;
  const void *data;
  unsigned card; /* the card that holds it, or GM_HOST */
} gm_array;

bool gm_is_gpudata(const mxArray *value);

/* Sparse and other compact arrays are expanded.  Raises an error for a value
   with no order, or a stale gpudata. */
gm_array gm_array_of(const mxArray *value);

static inline gm_view gm_view_of(const gm_array *array, gm_shape shape) {
  return gm_packed_view(array->data, array->criteria.kind, array->card, shape);
}

#endif
