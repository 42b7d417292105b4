/* Raises Octave's errors and warnings, prefixed with the name of the function
   that the user called.  An error is a C++ exception, which unwinds through the
   calling C code. */

#ifndef GM_OCTAVE_ERRORS_H
#define GM_OCTAVE_ERRORS_H

#include "base/status.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The name that prefixes messages.  Outside the package's functions it is
   "gpudata". */
void gm_set_caller(const char *name);
const char *gm_caller(void);

void gm_raise(gm_status status, const char *format, ...)
    __attribute__((noreturn, format(printf, 2, 3)));

/* Raises an error with the message from gm_failure, unless `status` is
   GM_OK. */
void gm_require(gm_status status);

/* Warns that the CPU is being used, for the reason that gm_failure gives. */
void gm_warn_of_fallback(void);

/* Delivers a pending Ctrl-C as an exception. */
void gm_poll_for_interrupt(void);

/* For tests.  Returns the number of polls since the last call, and simulates
   Ctrl-C at poll number `fatal` from now. 0 means never. */
unsigned long gm_interrupt_at(unsigned long fatal);

#ifdef __cplusplus
}
#endif

#endif
