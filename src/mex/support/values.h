/* Reading Octave's values, and calling its functions. */

#ifndef GM_MEX_SUPPORT_VALUES_H
#define GM_MEX_SUPPORT_VALUES_H

#include <mex.h>
#include <stdbool.h>

#include "base/classes.h"

#define GM_COUNT(array) (sizeof(array) / sizeof *(array))

/* Copying an array of so few is quicker than asking Octave about it. */
enum { GM_FEW_ELEMENTS = 256 };

/* The value of a builtin `function`, whatever the user has put in its way. */
mxArray *gm_apply_to(const char *function, int count,
                     const mxArray **arguments);
mxArray *gm_apply(const char *function, const mxArray *argument);

/* Whether `value` is the string `word`, in any letter case. */
bool gm_is_word(const mxArray *value, const char *word);

/* Which of `words` a value is, or `count` if it is null or none of them. */
size_t gm_find_word(const mxArray *value, const char *const *words,
                    size_t count);

/* The start of a string, or else the class, to quote in a message. */
const char *gm_describe(const mxArray *value);

/* Whether `value` holds real numbers, logical ones included. */
bool gm_is_real(const mxArray *value);

/* NaN unless `value` is one real number. */
double gm_number(const mxArray *value);

/* Inf counts, as a length past any array's. */
bool gm_is_whole(double x, double lowest);

/* Raises an error that quotes `name` unless `value` is a whole number from
   `low` to `high`. */
size_t gm_whole_number(const mxArray *value, const char *name, double low,
                       double high);

bool gm_is_range(const mxArray *value);

/* An ordinary array whose data is safe to ask for.  Asking a range or a
   diagonal matrix leaks, expands it twice, and if it is complex corrupts the
   heap.  Call this before asking a small array for its dimensions, or those
   leak. */
const mxArray *gm_expanded(const mxArray *array);

/* The same, but never in memory that the gateway allocated. */
const mxArray *gm_expanded_by_octave(const mxArray *array);

/* A real array, expanded and converted. */
const mxArray *gm_as_double(const mxArray *array);

/* GM_CLASSES for one that has no order. */
gm_class gm_class_of(mxClassID class_id);

/* The element type and signedness of an array.  Raises an error if it has no
 * order. */
gm_criteria gm_criteria_of(const mxArray *array);

#endif
