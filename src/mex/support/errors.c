#include "mex/support/errors.h"

#include <mex.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static const char *const identifiers[] = {
    [GM_INVALID_CALL] = "gpuminmax:invalid-call",
    [GM_INVALID_DIM] = "gpuminmax:invalid-dim",
    [GM_INVALID_OPTION] = "gpuminmax:invalid-option",
    [GM_INVALID_RANGE] = "gpuminmax:invalid-range",
    [GM_WRONG_TYPE] = "gpuminmax:wrong-type",
    [GM_NONCONFORMANT] = "gpuminmax:nonconformant",
    [GM_NO_DEVICE] = "gpuminmax:no-device",
    [GM_OUT_OF_MEMORY] = "gpuminmax:out-of-memory",
    [GM_UNSTREAMABLE] = "gpuminmax:out-of-memory",
    [GM_DEVICE_FAILURE] = "gpuminmax:device-failure",
    [GM_STALE_HANDLE] = "gpuminmax:stale-handle",
    [GM_DOMAIN] = "gpuminmax:domain",
    [GM_GATHER_FIRST] = "gpuminmax:gather-first",
};

static const char *caller;

void gm_set_caller(const char *name) {
  caller = name;
}

const char *gm_caller(void) {
  return caller;
}

/* mexErrMsgIdAndTxt would put the gateway's own name in front. */
static void report(const char *function, const char *identifier,
                   const char *format, const char *text) {
  mxArray *arguments[] = {mxCreateString(identifier), mxCreateString(format),
                          mxCreateString(caller), mxCreateString(text)};
  mexCallMATLAB(0, NULL, 4, arguments, function);
}

void gm_raise(gm_status status, const char *format, ...) {
  char text[GM_MESSAGE_BYTES];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  report("error", identifiers[status], "%s: %s", text);
  /* Only if the user has shadowed `error` with something that returns. */
  mexErrMsgIdAndTxt(identifiers[status], "%s", text);
  abort();
}

void gm_require(gm_status status) {
  if (status != GM_OK)
    gm_raise(status, "%s", gm_failure());
}

void gm_warn_of_fallback(void) {
  report("warning", "gpuminmax:fallback", "%s: using the CPU, because %s",
         gm_failure());
}
