/* Helpers that inspect mxArray arguments and call Octave's builtin functions.
   They also work around faults in Octave's MEX interface with ranges and other
   compact arrays. */

#ifndef GM_MEX_SUPPORT_VALUES_H
#define GM_MEX_SUPPORT_VALUES_H

#include <mex.h>
#include <stdbool.h>

#include "base/classes.h"

#define GM_COUNT(array) (sizeof(array) / sizeof *(array))

/* Up to this many elements, copying an array is faster than asking Octave for
   its type. */
enum { GM_FEW_ELEMENTS = 256 };

/* Calls Octave's builtin `function`, even if the user has shadowed it. */
mxArray *gm_apply_to(const char *function, int count,
                     const mxArray **arguments);
mxArray *gm_apply(const char *function, const mxArray *argument);

/* Whether `value` is the string `word`, in any letter case. */
bool gm_is_word(const mxArray *value, const char *word);

/* The index of `value` in `words`, or `count` if it is null or not found. */
size_t gm_find_word(const mxArray *value, const char *const *words,
                    size_t count);

/* The start of a string, or else the class, to quote in a message. */
const char *gm_describe(const mxArray *value);

/* Whether `value` holds real numbers, logical ones included. */
bool gm_is_real(const mxArray *value);

/* NaN unless `value` is one real number. */
double gm_number(const mxArray *value);

/* Whether `x` is a whole number of at least `lowest`.  Inf is accepted, as a
   length greater than any array's. */
bool gm_is_whole(double x, double lowest);

/* Raises an error that quotes `name` unless `value` is a whole number from
   `low` to `high`. */
size_t gm_whole_number(const mxArray *value, const char *name, double low,
                       double high);

bool gm_is_range(const mxArray *value);

/* Returns an ordinary full array on which mxGetData is safe.  On a range or a
   diagonal matrix, mxGetData leaks, expands it twice, and corrupts the heap if
   it is complex.  Call this before asking a small array for its dimensions too,
   or those leak. */
const mxArray *gm_expanded(const mxArray *array);

/* The same, but the result is never in memory that the MEX interface
   allocated. */
const mxArray *gm_expanded_by_octave(const mxArray *array);

/* Expands a real array and converts it to double. */
const mxArray *gm_as_double(const mxArray *array);

/* Returns GM_CLASSES for a class that cannot be ordered, such as a cell. */
gm_class gm_class_of(mxClassID class_id);

/* The element type and signedness of an array.  Raises an error if its class
   cannot be ordered. */
gm_criteria gm_criteria_of(const mxArray *array);

#endif
