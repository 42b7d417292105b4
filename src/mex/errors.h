/* Errors and warnings, under the name that the user called. */

#ifndef GM_MEX_ERRORS_H
#define GM_MEX_ERRORS_H

#include "core/status.h"

void gm_set_caller(const char *name);
const char *gm_caller(void);

_Noreturn void gm_raise(gm_status status, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Raises the failure that the core recorded, if `status` is one. */
void gm_require(gm_status status);

/* Warns of the failure that the core recorded. */
void gm_warn_of_fallback(void);

#endif
