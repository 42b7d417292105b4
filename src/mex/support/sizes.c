#include "mex/support/sizes.h"

#include <stdio.h>

#include "base/system.h"
#include "octave/errors.h"

enum { SIZE_TEXT_BYTES = 100 };

gm_size gm_size_of(const mxArray *array) {
  _Static_assert(sizeof(mwSize) == sizeof(size_t), "Octave must be 64-bit");
  return (gm_size){(size_t)mxGetNumberOfDimensions(array),
                   (const size_t *)mxGetDimensions(array)};
}

mxArray *gm_size_vector(gm_size size) {
  mxArray *vector = mxCreateDoubleMatrix(1, (mwSize)size.rank, mxREAL);
  for (size_t dim = 0; dim < size.rank; dim++)
    mxGetDoubles(vector)[dim] = (double)size.extents[dim];
  return vector;
}

const char *gm_size_text(gm_size size) {
  char *text = mxMalloc(SIZE_TEXT_BYTES);
  for (size_t dim = 0, used = 0; dim < size.rank && used < SIZE_TEXT_BYTES;
       dim++)
    used += (size_t)snprintf(text + used, SIZE_TEXT_BYTES - used,
                             dim > 0 ? "x%zu" : "%zu", size.extents[dim]);
  return text;
}

gm_size gm_broadcast_size(gm_size a, gm_size b) {
  const size_t rank = gm_max(a.rank, b.rank);
  size_t *extents = mxMalloc(rank * sizeof *extents);
  if (!gm_broadcast_extents(a, b, extents))
    gm_raise(GM_NONCONFORMANT, "nonconformant arguments (op1 is %s, op2 is %s)",
             gm_size_text(a), gm_size_text(b));
  const gm_size size = {rank, extents};
  if (gm_size_count(size) > GM_MAX_ELEMENTS)
    gm_require(gm_fail_too_many_elements());
  return size;
}

void gm_require_room(gm_size size, size_t element_bytes) {
  gm_require(gm_check_room(gm_size_count(size) * (double)element_bytes));
}
