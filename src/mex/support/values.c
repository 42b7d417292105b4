#include "mex/support/values.h"

#include <math.h>
#include <stdio.h>
#include <strings.h>

#include "base/shape.h"
#include "mex/support/sizes.h"
#include "octave/bridge.h"
#include "octave/errors.h"

enum { MAX_QUOTED = 60 };

mxArray *gm_apply_to(const char *function, int count,
                     const mxArray **arguments) {
  const mxArray **all = mxMalloc((size_t)(count + 1) * sizeof(mxArray *));
  all[0] = mxCreateString(function);
  for (int k = 0; k < count; k++)
    all[k + 1] = arguments[k];
  mxArray *result = NULL;
  mexCallMATLAB(1, &result, count + 1, (mxArray **)all, "builtin");
  return result;
}

mxArray *gm_apply(const char *function, const mxArray *argument) {
  return gm_apply_to(function, 1, &argument);
}

static bool is_string(const mxArray *value) {
  return mxIsChar(value) && mxGetNumberOfDimensions(value) == 2 &&
         (mxGetM(value) <= 1 || mxGetN(value) == 1);
}

bool gm_is_word(const mxArray *value, const char *word) {
  const size_t length = strlen(word);
  return mxIsChar(value) && (size_t)mxGetNumberOfElements(value) == length &&
         strncasecmp(mxGetData(value), word, length) == 0 &&
         (mxGetM(value) == 1 || is_string(value));
}

size_t gm_find_word(const mxArray *value, const char *const *words,
                    size_t count) {
  size_t k = 0;
  while (k < count && !(value && gm_is_word(value, words[k])))
    k++;
  return k;
}

const char *gm_describe(const mxArray *value) {
  const size_t room = (size_t)2 * MAX_QUOTED;
  char *text = mxMalloc(room);
  if (is_string(value))
    (void)snprintf(text, room, "\"%.*s\"",
                   (int)gm_min(mxGetNumberOfElements(value), MAX_QUOTED),
                   mxIsEmpty(value) ? "" : (const char *)mxGetData(value));
  else
    (void)snprintf(text, room, "of class %s", mxGetClassName(value));
  return text;
}

bool gm_is_real(const mxArray *value) {
  return (mxIsNumeric(value) || mxIsLogical(value)) && !mxIsComplex(value);
}

double gm_number(const mxArray *value) {
  return gm_is_real(value) && mxGetNumberOfElements(value) == 1
             ? mxGetScalar(gm_apply("full", value))
             : NAN;
}

bool gm_is_whole(double x, double lowest) {
  return x >= lowest && x == floor(x);
}

size_t gm_whole_number(const mxArray *value, const char *name, double low,
                       double high) {
  const double number = gm_number(value);
  if (!gm_is_whole(number, low) || number > high)
    gm_raise(GM_INVALID_OPTION,
             "\"%s\" must be a whole number from %.0f to %.0f", name, low,
             high);
  return (size_t)number;
}

static const char *type_name(const mxArray *value) {
  /* mxArrayToString would leak. */
  char *name = mxCalloc(MAX_QUOTED, 1);
  mxGetString(gm_apply("typeinfo", value), name, MAX_QUOTED);
  return name;
}

/* A row that both rises and falls cannot be a range.  For a short row, scanning
   a copy is several times as fast as asking Octave for its type. */
static bool plainly_no_range(const mxArray *row) {
  const size_t length = (size_t)mxGetNumberOfElements(row);
  if (length > GM_FEW_ELEMENTS || mxIsSparse(row))
    return false;
  const double *x = mxGetData(mxDuplicateArray(row));
  bool rises = false;
  bool falls = false;
  for (size_t k = 1; k < length; k++) {
    rises |= x[k] > x[k - 1];
    falls |= x[k] < x[k - 1];
  }
  return rises && falls;
}

bool gm_is_range(const mxArray *value) {
  return mxIsDouble(value) && !gm_is_gpudata(value) && !mxIsComplex(value) &&
         mxGetM(value) == 1 && !plainly_no_range(value) &&
         strstr(type_name(value), "range");
}

static bool is_compact(const mxArray *array) {
  const char *type = type_name(array);
  return strstr(type, "range") || strstr(type, "diagonal") ||
         strstr(type, "permutation") || strstr(type, "lazy");
}

/* `full (array)`, still complex if it was. */
static const mxArray *full(const mxArray *array) {
  gm_require_room(gm_size_of(array),
                  gm_element_bytes(gm_criteria_of(array).element_type));
  const mxArray *full = gm_apply("full", array);
  return mxIsComplex(array) && !mxIsComplex(full) ? gm_apply("complex", full)
                                                  : full;
}

const mxArray *gm_expanded(const mxArray *array) {
  array = gm_unwrap(array);
  if (mxIsSparse(array))
    return full(array);
  if (!mxIsDouble(array) && !mxIsSingle(array))
    return array;
  if (mxIsComplex(array) || mxGetNumberOfElements(array) > GM_FEW_ELEMENTS)
    return is_compact(array) ? full(array) : array;
  const mxArray *copy = mxDuplicateArray(array);
  mxGetData(copy);
  return copy;
}

/* A scalar needs no special care, because it is always copied by value. */
const mxArray *gm_expanded_by_octave(const mxArray *array) {
  const size_t count = (size_t)mxGetNumberOfElements(array);
  const bool would_be_copied = (mxIsDouble(array) || mxIsSingle(array)) &&
                               !mxIsComplex(array) && count != 1 &&
                               count <= GM_FEW_ELEMENTS;
  return would_be_copied ? gm_apply("full", array) : gm_expanded(array);
}

const mxArray *gm_as_double(const mxArray *array) {
  if (!mxIsDouble(array)) {
    gm_require_room((gm_size){1, (size_t[]){mxGetNumberOfElements(array)}},
                    sizeof(double));
    array = gm_apply("double", array);
  }
  return gm_expanded(array);
}

static const mxClassID class_ids[GM_CLASSES] = {
    mxDOUBLE_CLASS,  mxSINGLE_CLASS, mxINT8_CLASS,   mxINT16_CLASS,
    mxINT32_CLASS,   mxUINT8_CLASS,  mxUINT16_CLASS, mxUINT32_CLASS,
    mxLOGICAL_CLASS, mxCHAR_CLASS,   mxINT64_CLASS,  mxUINT64_CLASS};

gm_class gm_class_of(mxClassID class_id) {
  gm_class type = GM_DOUBLE;
  while (type < GM_CLASSES && class_ids[type] != class_id)
    type++;
  return type;
}

gm_criteria gm_criteria_of(const mxArray *array) {
  const gm_class type = gm_class_of(mxGetClassID(array));
  if (type == GM_CLASSES)
    gm_raise(GM_WRONG_TYPE, "wrong type argument '%s'", type_name(array));
  return gm_criteria_of_class(type, mxIsComplex(array));
}
