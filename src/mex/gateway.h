/* The public functions, as the gateway calls them. */

#ifndef GM_MEX_GATEWAY_H
#define GM_MEX_GATEWAY_H

#include <mex.h>

#include "core/settings.h"

/* The user's call, without what the wrapper puts first. */
typedef struct {
  int inputs, outputs;
  const mxArray **in;
  mxArray **out;
  bool largest; /* it is of the max twin */
} gm_call;

/* What lasts from call to call. */
typedef struct {
  gm_settings settings;
  gm_backend last; /* GM_AUTO before any call */
  bool warned;     /* of a fallback */
} gm_session;

void gm_gpumin(gm_session *session, gm_call call);
void gm_gpumink(gm_session *session, gm_call call);
void gm_gpucummin(gm_session *session, gm_call call);
void gm_gpumovmin(gm_session *session, gm_call call);
void gm_gpurangemin(gm_session *session, gm_call call);
void gm_gpumintable(gm_session *session, gm_call call);
void gm_gpubounds(gm_session *session, gm_call call);
void gm_gpuminmax(gm_session *session, gm_call call);
void gm_gpudata_keep(gm_session *session, gm_call call);
void gm_gpudata_gather(gm_session *session, gm_call call);
void gm_gpudata_release(gm_session *session, gm_call call);

/* A session with the starting settings. */
gm_session gm_new_session(void);

#endif
