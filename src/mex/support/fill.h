/* Fill values, which are results that do not come from the array.  Examples are
   the result for an empty group and the padding of a moving window. */

#ifndef GM_MEX_SUPPORT_FILL_H
#define GM_MEX_SUPPORT_FILL_H

#include "mex/support/arrays.h"

/* Like gm_array_of, but converts characters to double first.  Their results are
   doubles anyway, and the fill value can then be any number. */
gm_array gm_fillable_array_of(gm_session *session, const mxArray *value);

/* The bits of the number `given`, converted to the array's class.  A null
   `given` means NaN, which becomes 0 in a class that has no NaN.  `name` is the
   option to quote in an error. */
gm_int128 gm_fill_for(const gm_array *array, const mxArray *given,
                      const char *name);

#endif
