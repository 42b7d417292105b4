/* One call from Octave: its arguments, its outputs, and the resources to
   release when it ends.  Also sets up the session that all calls share. */

#ifndef GM_MEX_SUPPORT_CALL_H
#define GM_MEX_SUPPORT_CALL_H

#include <mex.h>

#include "runtime/session.h"

/* The user's call, without the NAME and NARGOUT that the wrapper prepends. */
typedef struct {
  int inputs, outputs;
  const mxArray **in;
  mxArray **out;
  bool largest; /* the max version was called, such as gpumax */
} gm_call;

/* Schedules `release (object)` for when the call ends, even by an error or
   Ctrl-C. */
void gm_defer(void (*release)(void *object), void *object);

/* Calls can nest, so each releases only what has been deferred since it
   began. */
typedef struct gm_deferred gm_deferred;
const gm_deferred *gm_latest_deferred(void);
void gm_release_deferred_since(const gm_deferred *const *latest);

/* Restores the session's default settings. */
void gm_reset_session(gm_session *session);

/* Parses "auto", "fastest", "gpu" or "cpu".  Anything else raises an error that
   names `source`. */
gm_backend_name gm_parse_backend(const mxArray *given, const char *source);
extern const char *const gm_backend_words[];

/* Calls an Octave function, usually a helper in inst/, and makes its results
   the outputs of `call`. */
void gm_delegate(gm_call call, const char *function, int count,
                 const mxArray **arguments);

/* A copy of the session with the CPU backend, for work that is never worth
   sending to a device. */
gm_session gm_without_device(const gm_session *session);

#endif
