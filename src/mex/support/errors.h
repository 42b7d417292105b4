/* Errors and warnings, under the name that the user called. */

#ifndef GM_MEX_SUPPORT_ERRORS_H
#define GM_MEX_SUPPORT_ERRORS_H

#include "base/status.h"

void gm_set_caller(const char *name);
const char *gm_caller(void);

_Noreturn void gm_raise(gm_status status, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Raises the failure that gm_failure gives, if `status` is one. */
void gm_require(gm_status status);

/* Warns of the failure that gm_failure gives. */
void gm_warn_of_fallback(void);

#endif
