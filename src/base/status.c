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

gm_status gm_fail_to_allocate(void) {
  return gm_fail(GM_OUT_OF_MEMORY, "the host is out of memory");
}

gm_status gm_fail_too_many_elements(void) {
  return gm_fail(GM_OUT_OF_MEMORY, "the result has too many elements to index");
}

const char *gm_failure(void) {
  return failure;
}
