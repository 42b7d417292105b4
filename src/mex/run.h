/* Running a request from Octave. */

#ifndef GM_MEX_RUN_H
#define GM_MEX_RUN_H

#include "core/request.h"
#include "mex/gateway.h"

/* Ctrl-C, and any failure, leave by an exception. */
void gm_run(gm_session *session, const gm_request *request);

#endif
