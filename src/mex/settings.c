/* gpuminmax: the settings and the report, as Octave values. */

#include <math.h>
#include <stdlib.h>

#include "base/system.h"
#include "base/threads.h"
#include "core/resident.h"
#include "cuda/gpu.h"
#include "mex/errors.h"
#include "mex/gateway.h"
#include "mex/values.h"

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

static const char *const backend_names[] = {[GM_AUTO] = "auto",
                                            [GM_GPU] = "gpu",
                                            [GM_CPU] = "cpu",
                                            [GM_OCTAVE] = "octave"};

static const double max_device = 1024;
static const double max_memory = 0x1p53;

static gm_backend parse_backend(const mxArray *given, const char *source) {
  for (gm_backend backend = GM_AUTO; backend <= GM_CPU; backend++)
    if (gm_is_word(given, backend_names[backend]))
      return backend;
  gm_raise(GM_INVALID_OPTION, "%s must be \"auto\", \"gpu\" or \"cpu\", not %s",
           source, gm_describe(given));
}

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
    settings->backend = parse_backend(given, "\"backend\"");
    break;
  case THRESHOLD:
    settings->threshold = parse_threshold(given);
    break;
  case DEVICE:
    settings->device = gm_whole_number(given, name, 1, max_device);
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
  const gm_settings *settings = &session->settings;
  const bool available = field >= AVAILABLE && field <= NAME &&
                         gm_gpu_open(settings->device) == GM_OK;
  switch (field) {
  case BACKEND:
    return mxCreateString(backend_names[settings->backend]);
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
    return mxCreateString(available ? gm_gpu_name() : "");
  case RELEASE:
    return mxCreateString(PACKAGE_VERSION);
  case RESIDENT:
    return mxCreateDoubleScalar((double)gm_resident_bytes());
  default:
    return mxCreateString(
        session->last == GM_AUTO ? "" : backend_names[session->last]);
  }
}

static mxArray *report(const gm_session *session) {
  mxArray *info = mxCreateStructMatrix(1, 1, FIELDS, field_names);
  for (report_field field = 0; field < FIELDS; field++)
    mxSetFieldByNumber(info, 0, (int)field, get(session, field));
  return info;
}

static report_field find_field(const mxArray *given) {
  for (report_field field = 0; field < FIELDS; field++)
    if (gm_is_word(given, field_names[field]))
      return field;
  gm_raise(GM_INVALID_OPTION, "unknown setting %s", gm_describe(given));
}

/* Octave's `nproc` heeds OMP_NUM_THREADS, which is how clusters grant cores. */
static size_t default_threads(void) {
  if (gm_is_bound_by_openmp() && !getenv("OMP_NUM_THREADS"))
    return gm_processors();
  return (size_t)fmin(mxGetScalar(gm_apply_to("nproc", 0, NULL)),
                      GM_MAX_THREADS);
}

gm_session gm_new_session(void) {
  const char *variable = "GPUMINMAX_BACKEND";
  const char *backend = getenv(variable);
  return (gm_session){
      .settings = {
          .backend = backend && *backend
                         ? parse_backend(mxCreateString(backend), variable)
                         : GM_AUTO,
          .threshold = GM_AUTO_THRESHOLD,
          .device = 1,
          .threads = default_threads(),
          .memory = GM_DEFAULT_MEMORY,
      }};
}

void gm_gpuminmax(gm_session *session, gm_call call) {
  const bool reset = call.inputs > 0 && gm_is_word(call.in[0], "reset");
  if (reset && (call.inputs > 1 || call.outputs > 0))
    gm_raise(GM_INVALID_CALL, "\"reset\" takes no value and returns none");
  if (call.inputs > 2 || call.outputs > 1)
    gm_raise(GM_INVALID_CALL, "there are at most two arguments and one output");

  if (reset) {
    gm_gpu_close();
    *session = gm_new_session();
  } else if (call.inputs == 0) {
    call.out[0] = report(session);
  } else {
    const report_field field = find_field(call.in[0]);
    const gm_session before = *session;
    if (call.inputs == 2)
      set(&session->settings, field, call.in[1]);
    if (call.inputs == 1 || call.outputs > 0)
      call.out[0] = get(&before, field);
  }
}
