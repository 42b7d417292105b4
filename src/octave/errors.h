/* Octave's errors and warnings, under the name that the user called.  An error
   is a C++ exception, which unwinds through the C code above it. */

#ifndef GM_OCTAVE_ERRORS_H
#define GM_OCTAVE_ERRORS_H

#include "base/status.h"

#ifdef __cplusplus
extern "C" {
#endif

/* It is "gpudata" outside the package's functions. */
void gm_set_caller(const char *name);
const char *gm_caller(void);

void gm_raise(gm_status status, const char *format, ...)
    __attribute__((noreturn, format(printf, 2, 3)));

/* Raises the failure that gm_failure gives, if `status` is one. */
void gm_require(gm_status status);

/* Warns of the failure that gm_failure gives. */
void gm_warn_of_fallback(void);

/* Delivers a pending Ctrl-C as an exception. */
void gm_poll_for_interrupt(void);

/* For tests.  Returns the polls since its last call, and has poll number
   `fatal` from now send Ctrl-C; 0 means none. */
unsigned long gm_interrupt_at(unsigned long fatal);

#ifdef __cplusplus
}
#endif

#endif
