/* A call from Octave, and what lasts from one call to the next. */

#ifndef GM_MEX_SUPPORT_SESSION_H
#define GM_MEX_SUPPORT_SESSION_H

#include <mex.h>

#include "runtime/dispatch.h"

/* The user's call, without what the wrapper puts first. */
typedef struct {
  int inputs, outputs;
  const mxArray **in;
  mxArray **out;
  bool largest; /* it is of the max twin */
} gm_call;

typedef struct {
  gm_runtime runtime;
  gm_backend_name last; /* GM_AUTO before any call */
  bool warned;          /* of a fallback */
} gm_session;

/* With the starting settings. */
gm_session gm_new_session(void);

/* "auto", "fastest", "gpu" or "cpu".  Anything else raises an error that names
   `source`. */
gm_backend_name gm_parse_backend(const mxArray *given, const char *source);
extern const char *const gm_backend_words[];

/* Does a search, and notes where.  It runs on card number `card` whatever the
   settings, unless that is GM_HOST.  Ctrl-C, and any failure, leave by an
   exception. */
void gm_search(gm_session *session, const gm_task *task, unsigned card);

/* Has one of our functions in inst/ give the call's outputs, from
   `arguments`. */
void gm_hand_over(gm_call call, const char *function, int count,
                  const mxArray **arguments);

/* A copy for work that is never worth a trip to the card. */
gm_session gm_without_card(const gm_session *session);

/* Only with no thread or copy at work: it throws. */
void gm_poll_for_interrupt(void);

/* Of falling back to the CPU, for the reason that gm_failure gives. */
void gm_warn_once(gm_session *session);

#endif
