/* gpucummin and gpucummax. */

#include "mex/functions/functions.h"
#include "mex/support/along.h"
#include "ops/scan.h"

void gm_gpucummin(gm_session *session, gm_call call) {
  gm_check_counts(call, 1, "an array is", 2);
  const gm_along along = gm_along_of(
      session, call, 1, GM_TAKES(GM_NANFLAG) | GM_TAKES(GM_REVERSE));
  const gm_window window = {.width = GM_RUNNING,
                            .reverse = along.options.reverse};
  const gm_view out = gm_make_rows(&along, along.shape.length);
  gm_search_along(&along, gm_scan_task(&window, along.order, &along.in, &out));
}
