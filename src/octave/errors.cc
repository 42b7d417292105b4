#include "octave/errors.h"

#include <cstdarg>
#include <cstdio>

#include <octave/oct.h>

namespace {

const char *caller = "gpudata";
unsigned long polls, fatal_poll;

const char *identifier_of(gm_status status) {
  switch (status) {
  case GM_INVALID_CALL:
    return "gpuminmax:invalid-call";
  case GM_INVALID_DIM:
    return "gpuminmax:invalid-dim";
  case GM_INVALID_OPTION:
    return "gpuminmax:invalid-option";
  case GM_INVALID_RANGE:
    return "gpuminmax:invalid-range";
  case GM_NONCONFORMANT:
    return "gpuminmax:nonconformant";
  case GM_NO_DEVICE:
    return "gpuminmax:no-device";
  case GM_OUT_OF_MEMORY:
  case GM_DEVICE_FULL:
  case GM_UNSTREAMABLE:
    return "gpuminmax:out-of-memory";
  case GM_DEVICE_FAILURE:
    return "gpuminmax:device-failure";
  case GM_STALE_HANDLE:
    return "gpuminmax:stale-handle";
  default:
    return "gpuminmax:wrong-type";
  }
}

} // namespace

void gm_set_caller(const char *name) {
  caller = name;
}

const char *gm_caller() {
  return caller;
}

void gm_raise(gm_status status, const char *format, ...) {
  char text[GM_MESSAGE_BYTES];
  va_list arguments;
  va_start(arguments, format);
  (void)std::vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  error_with_id(identifier_of(status), "%s: %s", caller, text);
}

void gm_require(gm_status status) {
  if (status != GM_OK)
    gm_raise(status, "%s", gm_failure());
}

void gm_warn_of_fallback() {
  warning_with_id("gpuminmax:fallback", "%s: using the CPU, because %s", caller,
                  gm_failure());
}

void gm_poll_for_interrupt() {
  if (++polls == fatal_poll) { // as Octave's signal handler does
    octave_interrupt_state = 1;
    octave_signal_caught = true;
  }
  octave_quit();
}

unsigned long gm_interrupt_at(unsigned long fatal) {
  const unsigned long before = polls;
  polls = 0;
  fatal_poll = fatal;
  return before;
}
