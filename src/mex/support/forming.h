/* Computing the values of a gpudata, to store them or to gather them. */

#ifndef GM_MEX_SUPPORT_FORMING_H
#define GM_MEX_SUPPORT_FORMING_H

#include "mex/support/lazy.h"

/* Where gpudata and "keep" put an array that is not on a card yet. */
unsigned gm_keeping_card(gm_session *session);

/* Makes it a stored array on this card, or on GM_HOST.  After a failure it is
   as it was.  A complex sum stays complex. */
gm_status gm_store(gm_session *session, gm_lazy *lazy, unsigned card);

/* The same where it lives, raising any error.  A complex sum becomes real if
   Octave's would. */
void gm_form(gm_session *session, gm_lazy *lazy);

mxArray *gm_gather(gm_session *session, const gm_lazy *lazy);

/* The value itself, unless it is a gpudata. */
const mxArray *gm_ordinary(gm_session *session, const mxArray *value);

/* gpudata (value). */
mxArray *gm_keep(gm_session *session, const mxArray *value);

#endif
