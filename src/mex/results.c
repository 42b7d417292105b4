#include "mex/results.h"

#include <stdint.h>
#include <string.h>
#include <sys/mman.h>

/* Below this a copy costs less than calling Octave. */
enum { MANY_ELEMENTS = 8192 };

/* Newer builds of Octave take over a real floating-point array as it is. */
#ifdef OCTAVE_HAVE_STD_PMR_POLYMORPHIC_ALLOCATOR
static const bool octave_adopts_floats = true;
#else
static const bool octave_adopts_floats = false;
#endif

gm_size gm_size_of(const mxArray *array) {
  const size_t rank = (size_t)mxGetNumberOfDimensions(array);
  const mwSize *extents = mxGetDimensions(array);
  const gm_size size = {rank, mxMalloc(rank * sizeof(size_t))};
  for (size_t dim = 0; dim < rank; dim++)
    size.extents[dim] = (size_t)extents[dim];
  return size;
}

size_t gm_size_elements(gm_size size) {
  size_t elements = 1;
  for (size_t dim = 0; dim < size.rank; dim++)
    elements *= size.extents[dim];
  return elements;
}

/* Octave 7 and 8 allocate complex arrays at half their size, so those get a
   block of our own. */
static mxArray *new_mex_array(gm_size size, mxClassID class_id, bool complex) {
  _Static_assert(sizeof(mwSize) == sizeof(size_t), "Octave must be 64-bit");
  const mwSize rank = (mwSize)size.rank;
  const mwSize *extents = (const mwSize *)size.extents;
  if (class_id == mxLOGICAL_CLASS)
    return mxCreateLogicalArray(rank, extents);
  if (!complex || gm_size_elements(size) == 0)
    return mxCreateUninitNumericArray(rank, extents, class_id, mxREAL);
  mxArray *array = mxCreateNumericMatrix(0, 0, class_id, mxCOMPLEX);
  const size_t part =
      class_id == mxDOUBLE_CLASS ? sizeof(double) : sizeof(float);
  mxFree(mxGetData(array));
  mxSetData(array, mxMalloc(gm_size_elements(size) * 2 * part));
  mxSetDimensions(array, extents, rank);
  return array;
}

/* Octave copies what a MEX file allocates, but not an array of its own making
   that is filled in place.  `resize` makes one of any class from a seed, whose
   bytes must not be zero, or a complex one would become real. */
static mxArray *new_octave_array(gm_size size, mxClassID class_id,
                                 bool complex) {
  mxArray *seed =
      new_mex_array((gm_size){2, (size_t[]){1, 1}}, class_id, complex);
  const size_t complex_bytes = class_id == mxDOUBLE_CLASS
                                   ? sizeof(mxComplexDouble)
                                   : sizeof(mxComplexSingle);
  memset(mxGetData(seed), 1, complex ? complex_bytes : mxGetElementSize(seed));

  mxArray *extents = mxCreateDoubleMatrix(1, (mwSize)size.rank, mxREAL);
  for (size_t dim = 0; dim < size.rank; dim++)
    mxGetDoubles(extents)[dim] = (double)size.extents[dim];

  mxArray *array = NULL;
  mexCallMATLAB(1, &array, 2, (mxArray *[]){seed, extents}, "resize");
  return array;
}

/* The first touch of fresh memory is most of a large result's cost, and is
   three times as fast in huge pages. */
static void ask_for_huge_pages(const mxArray *array) {
  const size_t huge = (size_t)2 << 20;
  char *data = mxGetData(array);
  const size_t bytes = mxGetNumberOfElements(array) * mxGetElementSize(array);
  const size_t skipped = -(uintptr_t)data % huge;
  if (bytes >= skipped + huge)
    madvise(data + skipped, (bytes - skipped) / huge * huge, MADV_HUGEPAGE);
}

mxArray *gm_new_result(gm_size size, mxClassID class_id, bool complex) {
  if (gm_size_elements(size) < MANY_ELEMENTS)
    return new_mex_array(size, class_id, complex);
  if (!octave_adopts_floats || complex ||
      (class_id != mxDOUBLE_CLASS && class_id != mxSINGLE_CLASS))
    return new_octave_array(size, class_id, complex);
  mxArray *array = new_mex_array(size, class_id, false);
  ask_for_huge_pages(array);
  return array;
}
