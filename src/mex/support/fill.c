#include "mex/support/fill.h"

#include <math.h>

#include "mex/support/values.h"
#include "octave/errors.h"

/* From Octave 10, mxGetClassName gives "" for an array that we have made. */
static const char *const class_names[GM_CLASSES] = {
    [GM_DOUBLE] = "double", [GM_SINGLE] = "single", [GM_I8] = "int8",
    [GM_I16] = "int16",     [GM_I32] = "int32",     [GM_I64] = "int64",
    [GM_U8] = "uint8",      [GM_U16] = "uint16",    [GM_U32] = "uint32",
    [GM_U64] = "uint64"};

gm_array gm_fillable_array_of(gm_session *session, const mxArray *value) {
  const gm_array array = gm_array_of(session, value);
  if (array.type != GM_CHAR)
    return array;
  return gm_array_of_node(
      gm_unary(session, GM_OP_DOUBLE, gm_node_of(session, value)));
}

gm_int128 gm_fill_for(const gm_array *array, const mxArray *given,
                      const char *name) {
  const bool complex = gm_is_complex(array->criteria.element_type);
  given = given ? given : mxCreateDoubleScalar(NAN);
  if (mxGetNumberOfElements(given) != 1 ||
      !(gm_is_real(given) || (complex && mxIsNumeric(given))))
    gm_raise(GM_INVALID_OPTION,
             "\"%s\" must be followed by one number, which is real if A is",
             name);
  if (array->type == GM_LOGICAL)
    return fabs(gm_number(given)) > 0;

  const char *type = class_names[array->type];
  const size_t bytes =
      gm_element_bytes(array->criteria.element_type) >> complex;
  gm_int128 fill = 0;
  for (size_t part = 0; part <= complex; part++) {
    const mxArray *number =
        gm_apply(part ? "imag" : "real", gm_apply("full", given));
    memcpy((char *)&fill + part * bytes,
           mxGetData(gm_expanded(gm_apply(type, number))), bytes);
  }
  return fill;
}
