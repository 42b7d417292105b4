/* gpudata and gather. */

#include "mex/functions/functions.h"
#include "mex/support/values.h"
#include "octave/bridge.h"
#include "octave/errors.h"

static const mxArray *the_argument(gm_call call) {
  if (call.inputs != 1 || call.outputs > 1)
    gm_raise(GM_INVALID_CALL, "one array is needed");
  return call.in[0];
}

void gm_gpudata(gm_session *session, gm_call call) {
  (void)session;
  const mxArray *value = the_argument(call);
  gm_criteria_of(value);
  call.out[0] =
      gm_new_gpudata(gm_is_range(value) ? gm_expanded_by_octave(value) : value);
}

void gm_gather(gm_session *session, gm_call call) {
  (void)session;
  call.out[0] = gm_unwrap(the_argument(call));
}
