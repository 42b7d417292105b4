#include "base/classes.h"

#include <math.h>

gm_criteria gm_criteria_of_class(gm_class type, bool complex) {
  static const gm_element_type element_types[GM_CLASSES] = {
      GM_REAL64, GM_REAL32, GM_INT8, GM_INT16, GM_INT32, GM_INT8,
      GM_INT16,  GM_INT32,  GM_INT8, GM_INT8,  GM_INT64, GM_INT64};
  const gm_element_type complex_type =
      type == GM_SINGLE ? GM_COMPLEX32 : GM_COMPLEX64;
  return (gm_criteria){.element_type =
                           complex ? complex_type : element_types[type],
                       .is_signed = type <= GM_I32 || type == GM_I64};
}

size_t gm_class_bytes(gm_class type) {
  return gm_element_bytes(gm_criteria_of_class(type, false).element_type);
}

gm_element_type gm_element_type_of(gm_array_type type) {
  return gm_criteria_of_class(type.part_class, type.is_complex).element_type;
}

size_t gm_type_bytes(gm_array_type type) {
  return gm_element_bytes(gm_element_type_of(type));
}

bool gm_is_integer(gm_class type) {
  return (type >= GM_I8 && type <= GM_U32) || type == GM_I64 || type == GM_U64;
}

gm_class gm_class_of_sum(gm_class a, gm_class b) {
  if (gm_is_integer(a))
    return gm_is_integer(b) && a != b ? GM_CLASSES : a;
  if (gm_is_integer(b))
    return b;
  return a == GM_SINGLE || b == GM_SINGLE ? GM_SINGLE : GM_DOUBLE;
}

double gm_class_limit(gm_class type, bool upper) {
  static const double limits[][2] = {
      [GM_DOUBLE] = {-INFINITY, INFINITY}, [GM_SINGLE] = {-INFINITY, INFINITY},
      [GM_I8] = {INT8_MIN, INT8_MAX},      [GM_I16] = {INT16_MIN, INT16_MAX},
      [GM_I32] = {INT32_MIN, INT32_MAX},   [GM_U8] = {0, UINT8_MAX},
      [GM_U16] = {0, UINT16_MAX},          [GM_U32] = {0, UINT32_MAX}};
  return limits[type][upper];
}
