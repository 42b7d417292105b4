/* Running a request from Octave. */

#ifndef GM_MEX_RUN_H
#define GM_MEX_RUN_H

#include "core/request.h"
#include "mex/gateway.h"

/* On card number `device` whatever the settings, unless that is 0.  Ctrl-C, and
   any failure, leave by an exception. */
void gm_run(gm_session *session, const gm_request *request, size_t device);

/* Only with no thread or copy in flight: it throws. */
void gm_poll_for_interrupt(void);

/* Of falling back to the CPU, for the reason that the core recorded. */
void gm_warn_once(gm_session *session);

#endif
