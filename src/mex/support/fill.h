/* Results that are no element of the array. */

#ifndef GM_MEX_SUPPORT_FILL_H
#define GM_MEX_SUPPORT_FILL_H

#include "mex/support/arrays.h"

/* As gm_array_of, but characters become the doubles that their results are, so
   that any number can stand beside them. */
gm_array gm_fillable_array_of(gm_session *session, const mxArray *value);

/* The bits of a number in the array's class, or if it is null, of NaN.  That
   becomes 0 in a class without one.  `name` is the option's. */
gm_int128 gm_fill_for(const gm_array *array, const mxArray *given,
                      const char *name);

#endif
