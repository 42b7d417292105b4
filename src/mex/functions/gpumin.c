/* gpumin and gpumax: either a reduction, or the element-wise min or max of two
   operands. */

#include "mex/functions/functions.h"
#include "mex/support/arrays.h"
#include "mex/support/reduction.h"
#include "mex/support/values.h"
#include "octave/bridge.h"
#include "octave/errors.h"

static const gm_field winner_fields[] = {GM_VALUES, GM_INDICES};
static const unsigned pair_topics = GM_TAKES(GM_NANFLAG) | GM_TAKES(GM_METHOD);

static const char *builtin_name(gm_call call) {
  return call.largest ? "max" : "min";
}

/* Calls min or max through `builtin`, because the user's own min.m may call
   gpumin. */
static void ask_builtin(gm_session *session, gm_call call) {
  const mxArray **arguments =
      mxMalloc((size_t)(call.inputs + 1) * sizeof(mxArray *));
  arguments[0] = mxCreateString(builtin_name(call));
  memcpy(arguments + 1, call.in, (size_t)call.inputs * sizeof(mxArray *));
  session->last = GM_OCTAVE;
  gm_delegate(call, "builtin", call.inputs + 1, arguments);
  /* Raise the error that the interpreter gives when the builtin returns no
     index. */
  if (call.outputs > 1 && !call.out[1])
    gm_apply("error",
             mxCreateString("element number 2 undefined in return list"));
}

/* A second argument of [] is a placeholder rather than an operand.  So is any
   empty array that is followed by a dimension, or by an option that the
   two-operand form does not accept. */
static bool has_two_operands(gm_call call) {
  if (call.inputs < 2)
    return false;
  const mxArray *second = call.in[1];
  if (call.inputs > 2 && mxIsEmpty(second))
    return (mxGetM(second) > 0 || mxGetN(second) > 0 ||
            mxGetNumberOfDimensions(second) > 2) &&
           gm_has_only(call, 2, pair_topics);
  const gm_call up_to_second = {.inputs = 2, .in = call.in};
  if (mxIsChar(second) &&
      (mxIsNumeric(call.in[0]) || mxIsLogical(call.in[0])) &&
      gm_has_only(up_to_second, 1, GM_REDUCTION_TOPICS) &&
      (call.inputs == 2 || mxIsChar(call.in[2]) || !gm_is_word(second, "all")))
    gm_raise(GM_INVALID_CALL, "%s, use %s (A, [], %s%s)",
             gm_is_word(second, "all") ? "to reduce every element"
                                       : "to give an option",
             gm_caller(), gm_describe(second), call.inputs > 2 ? ", ..." : "");
  return true;
}

static void compare(gm_session *session, gm_call call) {
  const bool has_options = call.inputs > 2 && mxIsChar(call.in[2]);
  const bool is_lazy = (gm_is_gpudata(call.in[0]) && !mxIsSparse(call.in[1])) ||
                       (gm_is_gpudata(call.in[1]) && !mxIsSparse(call.in[0]));
  if (!has_options && !is_lazy) {
    ask_builtin(session, call);
    return;
  }
  if (call.outputs > 1 || (call.inputs > 2 && !has_options))
    gm_raise(GM_INVALID_CALL, "two operands give no index, and take only a NaN "
                              "flag and \"ComparisonMethod\"");
  if (has_options) {
    const gm_options options = gm_parse_options(call, 2, pair_topics);
    for (size_t k = 0; k < 2; k++)
      gm_criteria_of(call.in[k]);
    const mxArray *arguments[] = {mxCreateString(builtin_name(call)),
                                  call.in[0],
                                  call.in[1],
                                  gm_nan_word(&options),
                                  gm_method_word(&options, false),
                                  gm_method_word(&options, true)};
    gm_delegate(call, "__gpuminmax_operands__", GM_COUNT(arguments), arguments);
    if (options.keep)
      call.out[0] = gm_wrap(call.out[0]);
    return;
  }
  call.out[0] = gm_wrap_node(gm_binary(
      session, call.largest ? GM_OP_MAX : GM_OP_MIN,
      gm_operand_of(session, call.in[0]), gm_operand_of(session, call.in[1])));
}

void gm_gpumin(gm_session *session, gm_call call) {
  gm_check_counts(call, 1, "an array is", GM_COUNT(winner_fields));
  /* Octave 11 accepts this one option without the [] before it. */
  const bool is_terse =
      call.inputs > 2 && gm_is_word(call.in[1], "ComparisonMethod");
  if (!is_terse && has_two_operands(call)) {
    compare(session, call);
    return;
  }
  const gm_options options =
      gm_parse_options(call, is_terse ? 1 : 2, GM_REDUCTION_TOPICS);
  /* A range needs no device, however short it is. */
  if (session->runtime.settings.backend == GM_GPU && !options.keep &&
      !gm_is_fusing(&options) && gm_is_range(call.in[0])) {
    gm_session on_host = gm_without_device(session);
    gm_reduce(&on_host, call, winner_fields, &options);
    session->last = GM_CPU;
    return;
  }
  gm_reduce(session, call, winner_fields, &options);
  if (mxIsSparse(call.in[0]) && !options.keep &&
      mxGetNumberOfDimensions(call.out[0]) == 2 &&
      (mxIsDouble(call.out[0]) || mxIsLogical(call.out[0])))
    call.out[0] = gm_apply("sparse", call.out[0]);
}
