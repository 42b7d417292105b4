#include "mex/support/results.h"

#include <string.h>

#include "base/huge_pages.h"
#include "base/system.h"
#include "mex/support/errors.h"
#include "mex/support/values.h"

/* Below this a copy costs less than calling Octave. */
enum { MANY_ELEMENTS = 8192 };

/* Newer builds of Octave take over a real floating-point array as it is. */
#ifdef OCTAVE_HAVE_STD_PMR_POLYMORPHIC_ALLOCATOR
static const bool octave_adopts_floats = true;
#else
static const bool octave_adopts_floats = false;
#endif

gm_size gm_size_of(const mxArray *array) {
  _Static_assert(sizeof(mwSize) == sizeof(size_t), "Octave must be 64-bit");
  return (gm_size){(size_t)mxGetNumberOfDimensions(array),
                   (const size_t *)mxGetDimensions(array)};
}

bool gm_is_same_size(gm_size a, gm_size b) {
  return a.rank == b.rank &&
         memcmp(a.extents, b.extents, a.rank * sizeof *a.extents) == 0;
}

size_t gm_size_elements(gm_size size) {
  size_t elements = 1;
  for (size_t dim = 0; dim < size.rank; dim++)
    elements *= size.extents[dim];
  return elements;
}

double gm_size_count(gm_size size) {
  double elements = 1;
  for (size_t dim = 0; dim < size.rank; dim++)
    elements *= (double)size.extents[dim];
  return elements;
}

mxArray *gm_size_vector(gm_size size) {
  mxArray *vector = mxCreateDoubleMatrix(1, (mwSize)size.rank, mxREAL);
  for (size_t dim = 0; dim < size.rank; dim++)
    mxGetDoubles(vector)[dim] = (double)size.extents[dim];
  return vector;
}

void gm_require_room(gm_size size, size_t element_bytes) {
  const double bytes = gm_size_count(size) * (double)element_bytes;
  if (!gm_has_room(bytes))
    gm_raise(GM_OUT_OF_MEMORY, "the host has no room for %.0f bytes", bytes);
}

static mxArray *new_real_array(gm_size size, mxClassID class_id) {
  const mwSize rank = (mwSize)size.rank;
  const mwSize *extents = (const mwSize *)size.extents;
  return class_id == mxLOGICAL_CLASS
             ? mxCreateLogicalArray(rank, extents)
             : mxCreateUninitNumericArray(rank, extents, class_id, mxREAL);
}

/* A seed is one element of the class wanted, for `resize` to grow.  Its bytes
   are not zero, or a complex one would become real.  Octave 7 and 8 allocate
   complex arrays at half their size, so that gets a block of our own. */
mxArray *gm_new_seed(mxClassID class_id, bool complex) {
  if (class_id == mxCHAR_CLASS)
    return mxCreateString(" ");
  if (!complex)
    return class_id == mxLOGICAL_CLASS
               ? mxCreateLogicalScalar(true)
               : mxCreateNumericMatrix(1, 1, class_id, mxREAL);
  mxArray *seed = mxCreateNumericMatrix(1, 1, class_id, mxCOMPLEX);
  mxFree(mxGetData(seed));
  mxSetData(seed, memset(mxMalloc(sizeof(mxComplexDouble)), 1,
                         sizeof(mxComplexDouble)));
  return seed;
}

/* Octave copies what a MEX file allocates, but not an array of its own making
   that is filled in place.  `resize` makes one of any class. */
mxArray *gm_new_octave_array(gm_size size, mxClassID class_id, bool complex) {
  const mxArray *seed = gm_new_seed(class_id, complex);
  const size_t element_bytes = gm_element_bytes(gm_criteria_of(seed).kind);
  gm_require_room(size, element_bytes);
  GM_RECALLED_LOOKOUT lookout = {0};
  gm_post_lookout(&lookout, gm_size_elements(size) * element_bytes);
  return gm_apply_to("resize", 2,
                     (const mxArray *[]){seed, gm_size_vector(size)});
}

mxArray *gm_new_result(gm_size size, mxClassID class_id, bool complex) {
  const size_t elements = gm_size_elements(size);
  if (elements == 0 || (!complex && elements < MANY_ELEMENTS))
    return new_real_array(size, class_id);
  if (elements == 1)
    return gm_new_seed(class_id, complex);
  if (!octave_adopts_floats || complex ||
      (class_id != mxDOUBLE_CLASS && class_id != mxSINGLE_CLASS))
    return gm_new_octave_array(size, class_id, complex);
  gm_require_room(size,
                  class_id == mxDOUBLE_CLASS ? sizeof(double) : sizeof(float));
  mxArray *array = new_real_array(size, class_id);
  gm_ask_for_huge_pages(mxGetData(array), elements * mxGetElementSize(array));
  return array;
}

/* Octave narrows the result of any operation, and a lone seed on its return. */
mxArray *gm_narrowed(mxArray *result) {
  return mxIsComplex(result) && mxGetNumberOfElements(result) > 1
             ? gm_apply("uplus", result)
             : result;
}

void gm_widen_characters(mxArray *values) {
  double *doubles = mxGetData(values);
  const unsigned char *bytes = mxGetData(values);
  for (size_t k = (size_t)mxGetNumberOfElements(values); k-- > 0;)
    doubles[k] = bytes[k];
}
