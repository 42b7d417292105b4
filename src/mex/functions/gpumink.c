/* gpumink and gpumaxk. */

#include <math.h>

#include "mex/functions/functions.h"
#include "mex/support/along.h"
#include "mex/support/errors.h"
#include "mex/support/values.h"
#include "ops/top_k.h"

void gm_gpumink(gm_session *session, gm_call call) {
  gm_check_counts(call, 2, "an array and K are", 2);
  const double k = gm_number(call.in[1]);
  if (!gm_is_whole(k, 0))
    gm_raise(GM_INVALID_RANGE, "K must be a scalar, and a whole number from 0");
  const gm_along along = gm_along_of(session, call, 2, 0);
  const gm_view out =
      gm_make_rows(&along, (size_t)fmin(k, (double)along.shape.length));
  gm_search_along(&along, gm_top_k_task(along.order, &along.in, &out));
}
