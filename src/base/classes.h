/* Octave's classes, such as double, int8 and logical.  This module maps each
   class to an element type, and gives the class of an arithmetic result. */

#ifndef GM_BASE_CLASSES_H
#define GM_BASE_CLASSES_H

#include "base/order.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Expressions can rearrange elements of GM_CHAR and the classes after it, but
   cannot do arithmetic on them. */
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

/* The class of an array's real and imaginary parts, and whether it is
   complex. */
typedef struct {
  gm_class part_class;
  bool is_complex;
} gm_array_type;

gm_element_type gm_element_type_of(gm_array_type type);
size_t gm_type_bytes(gm_array_type type);

/* Returns the class of a + b, or GM_CLASSES if Octave cannot add the two. */
gm_class gm_class_of_sum(gm_class a, gm_class b);

/* Returns the lower or upper value at which sums of class `type` saturate.  The
   class must be one that a program can store (see ir/program.h). */
double gm_class_limit(gm_class type, bool upper);

#ifdef __cplusplus
}
#endif

#endif
