/* gpumin and gpumax: which path a call takes. */

#include "mex/functions/functions.h"
#include "mex/support/arrays.h"
#include "mex/support/errors.h"
#include "mex/support/operate.h"
#include "mex/support/reduction.h"
#include "mex/support/values.h"

static const gm_field winner_fields[] = {GM_VALUES, GM_INDICES};

/* Calls an Octave function with the outputs that the user asked for. */
static void delegate(gm_session *session, const char *function, gm_call call) {
  session->last = GM_OCTAVE;
  mexCallMATLAB(call.outputs > 1 ? 2 : 1, call.out, call.inputs,
                (mxArray **)call.in, function);
  /* As the interpreter says when the builtin gives no index. */
  if (call.outputs > 1 && !call.out[1])
    gm_apply("error",
             mxCreateString("element number 2 undefined in return list"));
}

static bool has_two_operands(gm_call call) {
  if (call.inputs < 2 || (call.inputs > 2 && mxIsEmpty(call.in[1])))
    return false;
  if (gm_is_word(call.in[1], "all") &&
      (mxIsNumeric(call.in[0]) || mxIsLogical(call.in[0]) ||
       gm_is_gpudata(call.in[0])) &&
      (call.inputs == 2 || mxIsChar(call.in[2])))
    gm_raise(GM_INVALID_CALL,
             "to reduce every element, use %s (A, [], \"all\")", gm_caller());
  return true;
}

static void compare_gpudata(gm_session *session, const char *builtin,
                            gm_call call) {
  if (call.inputs > 2 || call.outputs > 1)
    gm_raise(GM_INVALID_CALL, "two operands take no options and give no index");
  gm_lazy *operands[] = {gm_operand_of(call.in[0]), gm_operand_of(call.in[1])};
  call.out[0] =
      gm_new_gpudata(gm_operate(session, builtin, operands, 2), call.in[0]);
}

static bool has_scalar_dim_at_most(gm_call call) {
  return call.inputs == 1 || (call.inputs == 3 && !mxIsChar(call.in[2]) &&
                              mxGetNumberOfElements(call.in[2]) == 1);
}

void gm_gpumin(gm_session *session, gm_call call) {
  const char *builtin = call.largest ? "max" : "min";
  gm_check_counts(call, 1, "an array is", GM_COUNT(winner_fields));
  const bool two_operands = has_two_operands(call);
  if (two_operands &&
      (gm_is_gpudata(call.in[0]) || gm_is_gpudata(call.in[1]))) {
    compare_gpudata(session, builtin, call);
    return;
  }
  const bool sparse = mxIsSparse(call.in[0]);
  const bool range = !two_operands && gm_is_range(call.in[0]);
  if (two_operands || ((sparse || range) && has_scalar_dim_at_most(call))) {
    delegate(session, builtin, call);
    return;
  }

  const gm_options options = gm_parse_options(call, 2, GM_REDUCTION_TOPICS);
  const bool stays_compact = (sparse || range) && !options.keep &&
                             (options.all || options.linear) &&
                             !gm_is_fusing(&options) && !mxIsEmpty(call.in[0]);
  if (range && stays_compact && options.method != GM_METHOD_ABS &&
      gm_reduced_dims(&options, gm_size_of(call.in[0]))[1]) {
    const mxArray *arguments[] = {mxCreateString(builtin), call.in[0]};
    delegate(session, "__gpuminmax_range__",
             (gm_call){2, call.outputs, arguments, call.out, call.largest});
    return;
  }
  if (range)
    call.in[0] = gm_full(call.in[0]);
  (sparse && stays_compact ? gm_reduce_sparse
                           : gm_reduce)(session, call, winner_fields, &options);
  if (sparse && !options.keep && mxGetNumberOfDimensions(call.out[0]) == 2 &&
      (mxIsDouble(call.out[0]) || mxIsLogical(call.out[0])))
    call.out[0] = gm_apply("sparse", call.out[0]);
}
