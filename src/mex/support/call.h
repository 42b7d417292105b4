/* A call from Octave, and what it holds until it ends. */

#ifndef GM_MEX_SUPPORT_CALL_H
#define GM_MEX_SUPPORT_CALL_H

#include <mex.h>

#include "runtime/session.h"

/* The user's call, without what the wrapper puts first. */
typedef struct {
  int inputs, outputs;
  const mxArray **in;
  mxArray **out;
  bool largest; /* it is of the max twin */
} gm_call;

/* Has `release (object)` run when the call ends, even by an error or Ctrl-C. */
void gm_defer(void (*release)(void *object), void *object);

/* A call may lead to another, so each releases only what has been deferred
   since it began. */
typedef struct gm_deferred gm_deferred;
const gm_deferred *gm_latest_deferred(void);
void gm_release_deferred_since(const gm_deferred *const *latest);

/* Gives it the starting settings. */
void gm_reset_session(gm_session *session);

/* "auto", "fastest", "gpu" or "cpu".  Anything else raises an error that names
   `source`. */
gm_backend_name gm_parse_backend(const mxArray *given, const char *source);
extern const char *const gm_backend_words[];

/* Has one of our functions in inst/ give the call's outputs, from
   `arguments`. */
void gm_hand_over(gm_call call, const char *function, int count,
                  const mxArray **arguments);

/* A copy for work that is never worth a trip to the device. */
gm_session gm_without_device(const gm_session *session);

#endif
