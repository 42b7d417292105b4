/* gpumintable and gpumaxtable. */

#include "base/system.h"
#include "mex/functions/functions.h"
#include "mex/support/along.h"
#include "octave/errors.h"
#include "ops/table/table.h"

void gm_gpumintable(gm_session *session, gm_call call) {
  gm_check_counts(call, 1, "an array is", 2);
  const gm_options options = gm_parse_options(call, 1, GM_TAKES(GM_NANFLAG));
  const gm_along along =
      gm_along_of(session, call, options, gm_array_of(session, call.in[0]));
  const gm_shape shape = {along.shape.axis, along.shape.axis,
                          gm_slices(along.shape)};
  const gm_size size = {3, (size_t[]){shape.inner, shape.axis, shape.outer}};
  const double bytes = gm_size_count(size) * (double)gm_winner_bytes(&along);
  if (!gm_has_room(bytes))
    gm_raise(GM_OUT_OF_MEMORY,
             "the %zux%zux%zu table needs %.0f bytes, which the host has no "
             "room for; gpurange%s finds just the ranges that you need",
             shape.inner, shape.axis, shape.outer, bytes,
             call.largest ? "max" : "min");
  const gm_view out = gm_make_outputs(&along, size, shape);
  gm_search_along(&along, gm_table_task(along.order, &along.in, &out));
}
