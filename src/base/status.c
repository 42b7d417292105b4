#include "base/status.h"

#include <stdarg.h>
#include <stdio.h>

static char failure[GM_MESSAGE_BYTES];

gm_status gm_fail(gm_status status, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(failure, sizeof failure, format, arguments);
  va_end(arguments);
  return status;
}

const char *gm_failure(void) {
  return failure;
}
