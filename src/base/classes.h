/* Octave's classes, and what its arithmetic makes of them. */

#ifndef GM_BASE_CLASSES_H
#define GM_BASE_CLASSES_H

#include "base/order.h"

#ifdef __cplusplus
extern "C" {
#endif

/* An expression can only rearrange those from GM_CHAR on. */
typedef enum {
  GM_DOUBLE,
  GM_SINGLE,
  GM_I8,
  GM_I16,
  GM_I32,
  GM_U8,
  GM_U16,
  GM_U32,
  GM_LOGICAL,
  GM_CHAR,
  GM_I64,
  GM_U64,
  GM_CLASSES
} gm_class;

gm_criteria gm_criteria_of_class(gm_class type, bool complex);
size_t gm_class_bytes(gm_class type);
bool gm_is_integer(gm_class type);

/* What an array holds. */
typedef struct {
  gm_class of_parts;
  bool is_complex;
} gm_array_type;

gm_element_type gm_element_type_of(gm_array_type type);
size_t gm_type_bytes(gm_array_type type);

/* GM_CLASSES if Octave cannot add them. */
gm_class gm_class_of_sum(gm_class a, gm_class b);

/* Where the sums of a class that a program can store saturate. */
double gm_class_limit(gm_class type, bool upper);

#ifdef __cplusplus
}
#endif

#endif
