/* Running a request from Octave. */

#ifndef GM_MEX_RUN_H
#define GM_MEX_RUN_H

#include "core/request.h"
#include "core/spans.h"
#include "mex/gateway.h"

/* On card number `device` whatever the settings, unless that is 0.  Ctrl-C, and
   any failure, leave by an exception. */
void gm_run(gm_session *session, const gm_request *request, size_t device);

void gm_run_spans(gm_session *session, const gm_spans *request,
                  gm_settings settings);

/* The settings that hold for an array on this card, or on the host if
   it is 0. */
gm_settings gm_settings_on(const gm_session *session, size_t device);

/* Memory that lasts until the call ends, however it ends. */
void *gm_allocate(size_t bytes);

/* Only with no thread or copy in flight: it throws. */
void gm_poll_for_interrupt(void);

/* Of falling back to the CPU, for the reason that the core recorded. */
void gm_warn_once(gm_session *session);

#endif
