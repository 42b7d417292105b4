/* gpucummin and gpucummax. */

#include "mex/functions/functions.h"
#include "mex/support/along.h"
#include "mex/support/values.h"
#include "ops/scan/scan.h"

static void scan_merged(gm_call call, const gm_options *options,
                        const gm_array *array) {
  const gm_size size = array->size;
  mxArray *merged = mxCreateLogicalMatrix(1, (mwSize)size.rank);
  memcpy(mxGetData(merged), gm_reduced_dims(options, size), size.rank);
  const mxArray *arguments[] = {
      mxCreateString(call.largest ? "gpucummax" : "gpucummin"),
      mxIsSparse(call.in[0]) ? array->value : call.in[0],
      merged,
      mxCreateLogicalScalar(options->linear),
      gm_nan_word(options),
      mxCreateString(options->reverse ? "reverse" : "forward"),
      mxCreateString("ComparisonMethod"),
      gm_method_word(options, gm_is_complex(array->criteria.element_type)),
      mxCreateString("keep")};
  gm_delegate(call, "__gpuminmax_merged__",
              GM_COUNT(arguments) - !options->keep, arguments);
}

void gm_gpucummin(gm_session *session, gm_call call) {
  gm_check_counts(call, 1, "an array is", 2);
  const gm_options options = gm_parse_options(
      call, 1,
      GM_TAKES(GM_DIMS) | GM_TAKES(GM_NANFLAG) | GM_TAKES(GM_LINEAR) |
          GM_TAKES(GM_METHOD) | GM_TAKES(GM_REVERSE));
  const gm_array array = gm_array_of(session, call.in[0]);
  if (options.all || options.dim_count > 1 ||
      (options.linear && call.outputs > 1)) {
    scan_merged(call, &options, &array);
    return;
  }
  const gm_along along = gm_along_of(session, call, options, array);
  const gm_window window = {.width = GM_RUNNING, .reverse = options.reverse};
  const gm_view out = gm_make_rows(&along, along.shape.axis);
  gm_search_along(&along, gm_scan_task(&window, along.order, &along.in, &out));
}
