/* gpumink and gpumaxk. */

#include <math.h>

#include "mex/functions/functions.h"
#include "mex/support/along.h"
#include "mex/support/excerpt.h"
#include "mex/support/outputs.h"
#include "mex/support/values.h"
#include "octave/errors.h"
#include "ops/top_k/top_k.h"

/* Sorting one stored element of a sparse matrix takes as much memory as this
   many elements of a full one. */
enum { MIN_SPARSITY = 24 };

static bool is_very_sparse(const mxArray *value) {
  return mxIsSparse(value) &&
         gm_size_count(gm_size_of(value)) >
             MIN_SPARSITY * (double)mxGetJc(value)[mxGetN(value)];
}

static void search(gm_session *session, gm_call call, gm_options options,
                   const mxArray *value, double k) {
  const gm_along along =
      gm_along_of(session, call, options, gm_array_of(session, value));
  const gm_view out =
      gm_make_rows(&along, (size_t)fmin(k, (double)along.shape.axis));
  gm_search_along(&along, gm_top_k_task(along.order, &along.in, &out));
}

static void search_range(gm_session *session, gm_call call, gm_options options,
                         double k) {
  const gm_excerpt candidates = gm_candidates_of(call.in[0], k);
  gm_session on_host = gm_without_device(session);
  options.keep = false;
  search(&on_host, call, options, candidates.array, k);
  session->last = GM_CPU;
  if (call.outputs > 1)
    gm_restore_indices(candidates, call.out[1]);
}

static void search_sparse(gm_call call, gm_options options, double k,
                          size_t dim) {
  const mxArray *matrix = call.in[0];
  const gm_size size = gm_size_of(matrix);
  k = fmin(k, (double)size.extents[dim]);
  /* The M-file makes several temporary lists as long as the results. */
  gm_require_room(gm_resized(size, dim, (size_t)k + 1), 8 * sizeof(double));
  const mxArray *arguments[] = {mxCreateString(gm_caller()), matrix,
                                mxCreateDoubleScalar(k),
                                mxCreateDoubleScalar((double)dim + 1),
                                gm_method_word(&options, mxIsComplex(matrix))};
  gm_delegate(call, "__gpuminmax_sparse__", GM_COUNT(arguments), arguments);
}

void gm_gpumink(gm_session *session, gm_call call) {
  gm_check_counts(call, 2, "an array and K are", 2);
  const double k = gm_number(call.in[1]);
  if (!gm_is_whole(k, 0))
    gm_raise(GM_INVALID_RANGE, "K must be a scalar, and a whole number from 0");
  const gm_options options = gm_parse_options(call, 2, GM_TAKES(GM_METHOD));
  const mxArray *value = call.in[0];
  const bool sparse = is_very_sparse(value);
  const bool range = !sparse && gm_is_long_range(value, k);
  const size_t dim =
      sparse || range ? gm_chosen_dim(&options, gm_size_of(value)) : SIZE_MAX;
  if (sparse && dim < 2) {
    search_sparse(call, options, k, dim);
  } else if (range && dim == 1) {
    search_range(session, call, options, k);
  } else if (range && k > 0 && call.outputs < 2 && !options.keep) {
    call.out[0] = (mxArray *)value;
  } else {
    search(session, call, options, value, k);
    return;
  }
  if (options.keep)
    gm_keep_outputs(call);
}
