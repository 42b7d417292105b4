/* gpuminmax: the settings and the report, as Octave values. */

#include <math.h>
#include <string.h>

#include "base/threads.h"
#include "gpuarray/gpuarray.h"
#include "mex/functions/functions.h"
#include "mex/support/values.h"
#include "octave/bridge.h"
#include "octave/errors.h"
#include "runtime/device_memory.h"
#include "runtime/forecast.h"

/* The settings come first; the rest can only be read. */
typedef enum {
  BACKEND,
  THRESHOLD,
  DEVICE,
  THREADS,
  MEMORY,
  AVAILABLE,
  REASON,
  NAME,
  RELEASE,
  RESIDENT,
  LAST,
  FIELDS
} report_field;

static const char *field_names[FIELDS] = {
    "backend", "threshold", "device",  "threads",  "memory", "available",
    "reason",  "name",      "version", "resident", "last"};

static const double max_device = 1024;
static const double max_memory = 0x1p53;

static double parse_threshold(const mxArray *given) {
  if (gm_is_word(given, "auto"))
    return GM_AUTO_THRESHOLD;
  const double bytes = gm_number(given);
  if (isnan(bytes) || bytes < 0)
    gm_raise(GM_INVALID_OPTION,
             "\"threshold\" must be \"auto\" or a number of bytes from 0 up");
  return bytes;
}

static void set(gm_settings *settings, report_field field,
                const mxArray *given) {
  const char *name = field_names[field];
  switch (field) {
  case BACKEND:
    settings->backend = gm_parse_backend(given, "\"backend\"");
    break;
  case THRESHOLD:
    settings->threshold = parse_threshold(given);
    break;
  case DEVICE:
    settings->device = (unsigned)gm_whole_number(given, name, 1, max_device);
    break;
  case THREADS:
    settings->threads = gm_whole_number(given, name, 1, GM_MAX_THREADS);
    break;
  case MEMORY:
    settings->memory = gm_whole_number(given, name, GM_MIN_MEMORY, max_memory);
    break;
  default:
    gm_raise(GM_INVALID_OPTION, "\"%s\" can be read but not set", name);
  }
}

static mxArray *get(const gm_session *session, report_field field) {
  const gm_settings *settings = &session->runtime.settings;
  gm_device_state device;
  const bool available =
      field >= AVAILABLE && field <= NAME &&
      gm_try_device(session->runtime.gpu, settings->device, &device) == GM_OK;
  switch (field) {
  case BACKEND:
    return mxCreateString(gm_backend_words[settings->backend]);
  case THRESHOLD:
    return settings->threshold == GM_AUTO_THRESHOLD
               ? mxCreateString("auto")
               : mxCreateDoubleScalar(settings->threshold);
  case DEVICE:
    return mxCreateDoubleScalar((double)settings->device);
  case THREADS:
    return mxCreateDoubleScalar((double)settings->threads);
  case MEMORY:
    return mxCreateDoubleScalar((double)settings->memory);
  case AVAILABLE:
    return mxCreateLogicalScalar(available);
  case REASON:
    return mxCreateString(available ? "" : gm_failure());
  case NAME:
    return mxCreateString(available ? device.name : "");
  case RELEASE:
    return mxCreateString(PACKAGE_VERSION);
  case RESIDENT:
    return mxCreateDoubleScalar((double)gm_resident_bytes());
  default:
    return mxCreateString(
        session->last == GM_AUTO ? "" : gm_backend_words[session->last]);
  }
}

static mxArray *report(const gm_session *session) {
  mxArray *info = mxCreateStructMatrix(1, 1, FIELDS, field_names);
  for (report_field field = 0; field < FIELDS; field++)
    mxSetFieldByNumber(info, 0, (int)field, get(session, field));
  return info;
}

static report_field find_field(const mxArray *given) {
  const report_field field = gm_find_word(given, field_names, FIELDS);
  if (field == FIELDS)
    gm_raise(GM_INVALID_OPTION, "unknown setting %s", gm_describe(given));
  return field;
}

static void profile(gm_call call) {
  if (call.inputs == 1 && call.outputs > 0) {
    call.out[0] = gm_profile();
  } else if (call.inputs == 1) {
    mexCallMATLAB(0, NULL, 1, &(mxArray *){gm_profile()},
                  "__gpuminmax_profile__");
  } else {
    const bool is_on = gm_is_word(call.in[1], "on");
    if (call.outputs > 0 || (!is_on && !gm_is_word(call.in[1], "off")))
      gm_raise(GM_INVALID_OPTION,
               "\"profile\" takes \"on\" or \"off\", and then returns nothing");
    gm_set_profiling(is_on);
  }
}

static void gpuarray(gm_call call) {
  if (call.inputs == 1 || call.outputs > 0)
    call.out[0] = mxCreateLogicalScalar(gm_has_gpuarray());
  if (call.inputs == 1)
    return;
  const mxArray *given = call.in[1];
  const double flag = gm_is_word(given, "on")    ? 1
                      : gm_is_word(given, "off") ? 0
                      : mxIsLogicalScalar(given) ? mxGetScalar(given)
                                                 : gm_number(given);
  if (flag != 0 && flag != 1)
    gm_raise(GM_INVALID_OPTION, "\"gpuArray\" must be true or false");
  gm_set_gpuarray(flag == 1);
}

static bool is_command(gm_call call, const char *name) {
  const bool is_named = call.inputs > 0 && gm_is_word(call.in[0], name);
  if (is_named && (call.inputs > 1 || call.outputs > 0))
    gm_raise(GM_INVALID_CALL, "\"%s\" takes no value and returns none", name);
  return is_named;
}

void gm_gpuminmax(gm_session *session, gm_call call) {
  if (call.inputs > 2 || call.outputs > 1)
    gm_raise(GM_INVALID_CALL, "there are at most two arguments and one output");

  if (is_command(call, "reset")) {
    gm_empty_caches();
    gm_empty_pool();
    gm_forget_history();
    session->runtime.gpu->close();
    gm_reset_session(session);
  } else if (is_command(call, "wait")) {
    gm_require(gm_wait(&session->runtime));
  } else if (call.inputs > 0 && gm_is_word(call.in[0], "profile")) {
    profile(call);
  } else if (call.inputs > 0 && gm_is_word(call.in[0], "gpuArray")) {
    gpuarray(call);
  } else if (call.inputs == 0) {
    call.out[0] = report(session);
  } else {
    const report_field field = find_field(call.in[0]);
    const gm_session before = *session;
    if (call.inputs == 2)
      set(&session->runtime.settings, field, call.in[1]);
    if (call.inputs == 1 || call.outputs > 0)
      call.out[0] = get(&before, field);
  }
}

/* For gpuDevice: the number of devices, the compute capability of the one in
   use as two numbers, and its total and free bytes.  All are 0 without one. */
void gm_device_report(gm_session *session, gm_call call) {
  const gm_backend *gpu = session->runtime.gpu;
  gm_device_description found = {0};
  gm_device_state state;
  if (gpu->enter(session->runtime.settings.device, &state) == GM_OK) {
    const gm_status status =
        gpu->describe(session->runtime.settings.device, &found);
    gpu->leave(&state);
    gm_require(status);
  }
  const double numbers[] = {found.devices, found.major, found.minor,
                            (double)found.total_bytes,
                            (double)found.free_bytes};
  call.out[0] = mxCreateDoubleMatrix(1, GM_COUNT(numbers), mxREAL);
  memcpy(mxGetDoubles(call.out[0]), numbers, sizeof numbers);
}
