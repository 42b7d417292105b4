/* gpumovmin and gpumovmax. */

#include <math.h>

#include "mex/functions/functions.h"
#include "mex/support/along.h"
#include "mex/support/errors.h"
#include "mex/support/values.h"
#include "ops/scan.h"

/* How far a window reaches back and forward. */
static void parse_window(const mxArray *given, double reach[2]) {
  const size_t count =
      gm_is_real(given) ? (size_t)mxGetNumberOfElements(given) : 0;
  const double *numbers =
      count == 1 || count == 2 ? mxGetData(gm_as_double(given)) : NULL;
  if (count == 1 && gm_is_whole(numbers[0], 1)) {
    reach[0] = floor(numbers[0] / 2);
    reach[1] = floor((numbers[0] - 1) / 2);
  } else if (count == 2 && gm_is_whole(numbers[0], 0) &&
             gm_is_whole(numbers[1], 0)) {
    memcpy(reach, numbers, 2 * sizeof *reach);
  } else {
    gm_raise(GM_INVALID_RANGE, "the window must be a whole number from 1, or "
                               "[before, after] with whole numbers from 0");
  }
}

void gm_gpumovmin(gm_session *session, gm_call call) {
  gm_check_counts(call, 2, "an array and a window are", 2);
  double reach[2];
  parse_window(call.in[1], reach);
  const gm_along along = gm_along_of(
      session, call, 2, GM_TAKES(GM_NANFLAG) | GM_TAKES(GM_ENDPOINTS));
  const size_t length = along.shape.length;
  const size_t before = (size_t)fmin(reach[0], (double)length);
  const size_t after = (size_t)fmin(reach[1], (double)length);
  const bool discard = along.options.discard;
  const gm_window window = {.first = discard ? 0 : -(ptrdiff_t)before,
                            .width = before + 1 + after};
  const gm_view out = gm_make_rows(
      &along, discard ? length - gm_least(before + after, length) : length);
  gm_search_along(&along, gm_scan_task(&window, along.order, &along.in, &out));
}
