#include "mex/support/fused.h"

#include "graph/materialize.h"
#include "mex/support/values.h"
#include "octave/bridge.h"
#include "octave/errors.h"

gm_reduced_array gm_ready_to_reduce(gm_session *session, gm_array array,
                                    const gm_options *options) {
  gm_reduced_array whole = {array,
                            .reduced = gm_reduced_dims(options, array.size)};
  if (gm_size_count(array.size) > 0)
    whole.expression = gm_view_to_reduce(session, &whole.array, whole.reduced,
                                         &whole.reduction.collapsed, &whole.in);
  return whole;
}

static bool is_complex(const gm_node *x) {
  return x && x->complexity != GM_REAL;
}

static gm_node *squared_modulus(gm_session *session, gm_node *x) {
  if (!is_complex(x))
    return gm_binary(session, GM_OP_TIMES, x, x);
  gm_node *re = gm_unary(session, GM_OP_REAL, x);
  gm_node *im = gm_unary(session, GM_OP_IMAG, x);
  return gm_binary(session, GM_OP_PLUS, gm_binary(session, GM_OP_TIMES, re, re),
                   gm_binary(session, GM_OP_TIMES, im, im));
}

/* The "abs" transform must match Octave's rounding exactly, which a device's
   hypot does not, so a device must never materialize these moduli.  If there
   are too many dimensions to reduce them lazily, Octave computes them. */
static gm_reduced_array exact_moduli(gm_session *session, gm_node *z,
                                     const gm_options *options) {
  gm_reduced_array whole = gm_ready_to_reduce(
      session, gm_array_of_node(gm_unary(session, GM_OP_EXACT_ABS, z)),
      options);
  whole.reduction.exact_moduli = whole.expression;
  if (whole.expression)
    return whole;
  return gm_ready_to_reduce(
      session, gm_array_of(session, gm_apply("abs", gm_values_of(z))), options);
}

/* Materializes an operand of exact_moduli, so that the expression is short and
   is computed in the operands' own precision. */
static void store(gm_session *session, gm_node *x) {
  if (x && x->form != GM_CONSTANT)
    gm_require(gm_make_contiguous(session, x));
}

gm_reduced_array gm_reduced_array_of(gm_session *session, const mxArray *value,
                                     const gm_options *options) {
  if (!gm_is_fusing(options))
    return gm_ready_to_reduce(session, gm_array_of(session, value), options);

  gm_node *x = gm_node_of(session, value);
  gm_node *b =
      options->operand ? gm_operand_of(session, options->operand) : NULL;
  const bool by_modulus = options->transform == GM_ABS;
  if (by_modulus && (is_complex(x) || is_complex(b))) {
    store(session, x);
    store(session, b);
  }
  if (b)
    x = gm_binary(session, options->minus ? GM_OP_MINUS : GM_OP_PLUS, x, b);
  if (by_modulus && is_complex(x))
    return exact_moduli(session, x, options);
  if (options->transform != GM_IDENTITY)
    x = by_modulus ? gm_unary(session, GM_OP_ABS, x)
                   : squared_modulus(session, x);
  return gm_ready_to_reduce(session, gm_array_of_node(x), options);
}
