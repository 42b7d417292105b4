/* gpumin and gpumax: which path a call takes, and its results. */

#include "cpu/sparse.h"
#include "mex/errors.h"
#include "mex/options.h"
#include "mex/run.h"
#include "mex/values.h"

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
      (mxIsNumeric(call.in[0]) || mxIsLogical(call.in[0])) &&
      (call.inputs == 2 || mxIsChar(call.in[2])))
    gm_raise(GM_INVALID_CALL,
             "to reduce every element, use %s (A, [], \"all\")", gm_caller());
  return true;
}

static bool has_scalar_dim_at_most(gm_call call) {
  return call.inputs == 1 || (call.inputs == 3 && !mxIsChar(call.in[2]) &&
                              mxGetNumberOfElements(call.in[2]) == 1);
}

/* A reduced dimension becomes 1, unless it is 0. */
static gm_winners make_results(gm_call call, const mxArray *array, gm_size size,
                               const bool *reduced) {
  size_t *extents = mxMalloc(size.rank * sizeof *extents);
  for (size_t dim = 0; dim < size.rank; dim++)
    extents[dim] = reduced[dim] ? size.extents[dim] > 0 : size.extents[dim];
  size.extents = extents;
  call.out[0] = gm_new_result(
      size, mxIsChar(array) ? mxDOUBLE_CLASS : mxGetClassID(array),
      mxIsComplex(array));
  if (call.outputs < 2)
    return (gm_winners){mxGetData(call.out[0]), NULL};
  call.out[1] = gm_new_result(size, mxDOUBLE_CLASS, false);
  return (gm_winners){mxGetData(call.out[0]), mxGetData(call.out[1])};
}

/* The winners of a char array arrive as bytes at the start of the doubles. */
static void widen_characters(mxArray *values) {
  double *doubles = mxGetData(values);
  const unsigned char *bytes = mxGetData(values);
  for (size_t k = (size_t)mxGetNumberOfElements(values); k-- > 0;)
    doubles[k] = bytes[k];
}

static void reduce_full(gm_session *session, gm_call call, gm_order order,
                        gm_size size, gm_options options) {
  if (mxIsEmpty(call.in[0])) {
    make_results(call, call.in[0], size, options.reduced);
    session->last = GM_CPU;
    return;
  }
  const mxArray *array = call.in[0];
  const gm_layout layout =
      gm_layout_of(size.rank, size.extents, options.reduced);
  const gm_winners result = make_results(call, array, size, options.reduced);
  gm_run(session, &(gm_request){order, mxGetData(array), layout, options.linear,
                                result});
  if (mxIsChar(array))
    widen_characters(call.out[0]);
  call.out[0] = gm_narrowed(call.out[0]);
}

static void reduce_sparse(gm_session *session, gm_call call, gm_order order,
                          gm_size size, gm_options options) {
  const mxArray *matrix = call.in[0];
  if (size.extents[0] > INT64_MAX / size.extents[1])
    gm_raise(GM_OUT_OF_MEMORY, "A has too many elements for a linear index");
  const gm_shape shape =
      gm_layout_of(size.rank, size.extents, options.reduced).shape;
  session->last = GM_CPU;
  if (shape.length == 1 && call.outputs < 2) {
    call.out[0] = (mxArray *)matrix;
    return;
  }
  gm_require_room((gm_size){1, (size_t[]){gm_slices(shape)}},
                  sizeof(gm_sparse_slice));
  const gm_winners result = make_results(call, matrix, size, options.reduced);
  gm_sparse_reduce(
      order,
      (gm_sparse){size.extents[0], size.extents[1], mxGetJc(matrix),
                  mxGetIr(matrix), mxGetData(matrix)},
      shape, mxCalloc(gm_slices(shape), sizeof(gm_sparse_slice)), result);
}

static void reduce(gm_session *session, gm_call call, bool largest) {
  const char *builtin = largest ? "max" : "min";
  if (call.inputs < 1)
    gm_raise(GM_INVALID_CALL, "an array is needed; see 'help %s'", gm_caller());
  if (call.outputs > 2)
    gm_raise(GM_INVALID_CALL, "there are at most two outputs");
  if (has_two_operands(call)) {
    delegate(session, builtin, call);
    return;
  }

  const mxArray *array = call.in[0];
  gm_criteria criteria = gm_criteria_of(array);
  const bool sparse = mxIsSparse(array);
  const bool range = gm_is_range(array);
  if ((sparse || range) && has_scalar_dim_at_most(call)) {
    delegate(session, builtin, call);
    return;
  }

  if (!sparse && !range)
    call.in[0] = array = gm_expanded(array);
  const gm_size size = gm_size_of(array);
  const gm_options options =
      gm_parse_options(size, call.inputs - 2, call.in + 2);
  criteria.largest = largest;
  criteria.include_nan = options.include_nan;
  criteria.method = options.method;
  const gm_order order = gm_order_for(criteria);

  const bool stays_compact = (options.all || options.linear) &&
                             size.extents[0] > 0 && size.extents[1] > 0;
  if (range && stays_compact && options.reduced[1] && !order.by_magnitude) {
    const mxArray *arguments[] = {mxCreateString(builtin), array};
    delegate(session, "__gpuminmax_range__",
             (gm_call){2, call.outputs, arguments, call.out});
    return;
  }
  if (sparse && stays_compact) {
    reduce_sparse(session, call, order, size, options);
  } else {
    call.in[0] = sparse || range ? gm_full(array) : array;
    reduce_full(session, call, order, size, options);
  }
  if (sparse)
    call.out[0] = gm_apply("sparse", call.out[0]);
}

void gm_gpumin(gm_session *session, gm_call call) {
  reduce(session, call, false);
}

void gm_gpumax(gm_session *session, gm_call call) {
  reduce(session, call, true);
}
