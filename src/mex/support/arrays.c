#include "mex/support/arrays.h"

#include <math.h>

#include "mex/support/errors.h"
#include "mex/support/values.h"
#include "runtime/resident.h"

/* The entries of `place` in inst/gpudata.m.  The other extents follow. */
enum { ID, OFFSET, EXTENTS };

bool gm_is_gpudata(const mxArray *value) {
  return !mxIsNumeric(value) && mxIsClass(value, "gpudata");
}

/* Octave does not free what mxGetProperty returns, even after an error. */
static void destroy(mxArray **property) {
  if (*property)
    mxDestroyArray(*property);
}

static _Noreturn void refuse(void) {
  gm_raise(GM_STALE_HANDLE, "this is not a valid gpudata");
}

static const size_t *read_place(const mxArray *place) {
  if (!place || !mxIsDouble(place) || mxIsComplex(place) || mxIsSparse(place) ||
      mxGetNumberOfElements(place) < EXTENTS + 2)
    refuse();
  const size_t count = (size_t)mxGetNumberOfElements(place);
  const double *numbers = mxGetDoubles(place);
  size_t *entries = mxMalloc(count * sizeof *entries);
  for (size_t k = 0; k < count; k++) {
    if (numbers[k] < 0 || numbers[k] > 0x1p62 ||
        numbers[k] != floor(numbers[k]))
      refuse();
    entries[k] = (size_t)numbers[k];
  }
  return entries;
}

static gm_array gpudata_of(const mxArray *value) {
  __attribute__((cleanup(destroy))) mxArray *host =
      mxGetProperty(value, 0, "host");
  __attribute__((cleanup(destroy))) mxArray *place =
      mxGetProperty(value, 0, "place");
  const size_t *entries = read_place(place);
  if (!host || mxIsSparse(host))
    refuse();
  gm_array array = {.value = value,
                    .class_id = mxGetClassID(host),
                    .criteria = gm_criteria_of(host),
                    .size = {(size_t)mxGetNumberOfElements(place) - EXTENTS,
                             entries + EXTENTS}};
  const size_t bytes = gm_element_bytes(array.criteria.kind);
  gm_resident whole = {.bytes = mxGetNumberOfElements(host) * bytes};
  if (entries[ID] > 0)
    gm_require(gm_resident_find(entries[ID], &whole));
  else if (whole.bytes > 0)
    whole.data = mxGetData(host);

  if (((double)entries[OFFSET] + gm_size_count(array.size)) * (double)bytes >
      (double)whole.bytes)
    refuse();
  array.data = (const char *)whole.data + entries[OFFSET] * bytes;
  array.card = whole.card;
  return array;
}

gm_array gm_array_of(const mxArray *value) {
  if (gm_is_gpudata(value))
    return gpudata_of(value);
  const gm_criteria criteria = gm_criteria_of(value);
  value = gm_expanded(value);
  const void *data = mxGetData(value);
  return (gm_array){
      value, mxGetClassID(value), criteria, gm_size_of(value), data, GM_HOST};
}
