#include "graph/elementwise.h"

#include <math.h>

#include "graph/checks.h"
#include "graph/inference.h"
#include "graph/materialize.h"
#include "graph/scheduler.h"

/* The real part of a constant node, rounded to single if `type` is single. */
static double constant_in(const gm_node *node, gm_class type) {
  return type == GM_SINGLE ? (float)node->constant[0] : node->constant[0];
}

static bool is_real_float(const gm_node *node) {
  return node->complexity == GM_REAL && !gm_is_integer(node->type) &&
         node->type != GM_CHAR;
}

static bool is_plain_factor(const gm_node *factor, const gm_node *other) {
  const double value =
      constant_in(factor, gm_class_of_sum(factor->type, other->type));
  return factor->form == GM_CONSTANT && is_real_float(factor) &&
         isfinite(value) && value != 0;
}

/* Whether the result is the same if operand `k` is real, or is complex with
   imaginary parts that are all 0.  Its complexity can then stay unknown, so
   that `U = log (c) / 2; U(c <= 0) = -Inf` is checked once, at the end. */
static bool ignores_complexity(gm_operator op, gm_node *const *x, size_t k) {
  switch (op) {
  case GM_OP_UPLUS:
  case GM_OP_UMINUS:
  case GM_OP_CONJ:
    return true;
  case GM_OP_PLUS:
  case GM_OP_MINUS:
    return is_real_float(x[1 - k]);
  case GM_OP_TIMES:
    return is_plain_factor(x[1 - k], x[k]);
  case GM_OP_RDIVIDE:
    return k == 0 && is_plain_factor(x[1], x[0]);
  case GM_OP_LDIVIDE:
    return k == 1 && is_plain_factor(x[0], x[1]);
  case GM_OP_ASSIGN_WHERE:
    return k == 2;
  default:
    return false;
  }
}

static size_t truth_operands(gm_operator op) {
  return op == GM_OP_AND || op == GM_OP_OR || op == GM_OP_XOR          ? 2
         : op == GM_OP_NOT || op == GM_OP_LOGICAL || op == GM_OP_MERGE ? 1
                                                                       : 0;
}

static gm_status check_operands(gm_session *session, gm_operator op,
                                gm_node *const *x) {
  for (size_t k = 0; k < gm_operand_count(op); k++) {
    if (x[k]->elements == 0)
      return GM_UNSUPPORTED;
    if (!ignores_complexity(op, x, k))
      GM_TRY(gm_resolve_complexity(session, x[k]));
  }
  for (size_t k = 0; k < truth_operands(op); k++) {
    bool has_nan = false;
    if (gm_class_of_operation(op, x) == GM_CLASSES)
      return GM_UNSUPPORTED;
    GM_TRY(gm_has_nan(session, x[k], &has_nan));
    if (has_nan)
      return GM_NAN_AS_TRUTH;
  }
  return GM_OK;
}

static gm_status new_converted(gm_node *node, gm_class type,
                               gm_node **converted) {
  return node->form == GM_CONSTANT
             ? gm_new_constant(type, constant_in(node, type), 0, converted)
             : gm_new_converted(node, type, converted);
}

static gm_status new_fraction_test(gm_node *exponent, gm_node **test) {
  GM_OWNED_NODE *whole = NULL;
  GM_TRY(gm_new_unary(GM_OP_INT32, exponent, &whole));
  return gm_new_binary(GM_OP_NE, exponent, whole, test);
}

/* Fails with GM_UNSUPPORTED if any exponent is too large for an int.  Whether
   Octave treats such an exponent as a whole number depends on the operands'
   shapes, so that case is left to Octave. */
static gm_status refuse_huge(gm_session *session, gm_node *exponent) {
  bool found = fabs(exponent->constant[0]) >= INT32_MAX;
  if (exponent->form != GM_CONSTANT) {
    GM_OWNED_NODE *magnitude = NULL;
    GM_OWNED_NODE *is_huge = NULL;
    GM_TRY(gm_new_unary(GM_OP_ABS, exponent, &magnitude));
    GM_TRY(gm_new_with_number(GM_OP_GE, magnitude, INT32_MAX, &is_huge));
    GM_TRY(gm_has_true(session, is_huge, &found));
  }
  return found ? GM_UNSUPPORTED : GM_OK;
}

/* Decides as Octave does whether a power is complex.  Operands of equal size
   are tested pair by pair.  With broadcasting, any negative base and any
   fractional exponent make it complex, even if the two are never paired. */
static gm_status turns_complex(gm_session *session, gm_operator op,
                               gm_node *base, gm_node *exponent, bool *does) {
  GM_TRY(gm_has_negative(session, base, does));
  if (*does)
    GM_TRY(refuse_huge(session, exponent));
  if (!*does || exponent->form == GM_CONSTANT)
    return GM_OK;
  GM_OWNED_NODE *is_fraction = NULL;
  GM_TRY(new_fraction_test(exponent, &is_fraction));
  if (op == GM_OP_BSXFUN_POWER || !gm_is_same_size(base->size, exponent->size))
    return gm_has_true(session, is_fraction, does);
  GM_OWNED_NODE *is_negative = NULL;
  GM_OWNED_NODE *both = NULL;
  GM_TRY(gm_new_with_number(GM_OP_LT, base, 0, &is_negative));
  GM_TRY(gm_new_binary(GM_OP_AND, is_negative, is_fraction, &both));
  return gm_has_true(session, both, does);
}

/* Octave computes the exponents 2, 3 and -1 by multiplication or division,
   which may round differently from pow.  Returns the matching operator, or
   GM_OPERATORS for any other exponent. */
static gm_operator multiplied_out(gm_node *const *x, gm_class type) {
  if (x[1]->form != GM_CONSTANT || !is_real_float(x[1]) ||
      x[0]->complexity != GM_REAL || x[0]->type > GM_LOGICAL)
    return GM_OPERATORS;
  const double exponent = constant_in(x[1], type);
  return exponent == 2    ? GM_OP_SQUARE
         : exponent == 3  ? GM_OP_CUBE
         : exponent == -1 ? GM_OP_RECIPROCAL
                          : GM_OPERATORS;
}

static gm_status new_power(gm_session *session, gm_operator op,
                           gm_node *const *x, gm_node **node) {
  const gm_class type = gm_class_of_sum(x[0]->type, x[1]->type);
  const gm_operator exact =
      op == GM_OP_POWER ? multiplied_out(x, type) : GM_OPERATORS;
  if (exact == GM_OPERATORS && gm_class_of_operation(op, x) == GM_CLASSES)
    return GM_UNSUPPORTED;
  GM_OWNED_NODE *base = NULL;
  GM_OWNED_NODE *exponent = NULL;
  GM_TRY(new_converted(x[0], type, &base));
  if (exact != GM_OPERATORS)
    return gm_new_unary(exact, base, node);

  GM_TRY(new_converted(x[1], type, &exponent));
  const double value = exponent->constant[0];
  const bool is_whole = exponent->form == GM_CONSTANT &&
                        value == floor(value) && fabs(value) <= INT32_MAX;
  bool is_complex = false;
  if (!is_whole)
    GM_TRY(turns_complex(session, op, base, exponent, &is_complex));
  return gm_new_binary(is_complex                      ? GM_OP_COMPLEX_POWER
                       : is_whole && op == GM_OP_POWER ? GM_OP_WHOLE_POWER
                                                       : GM_OP_POWER,
                       base, exponent, node);
}

/* C++ has special cases for infinite and extreme operands, so those are left to
   Octave. */
static gm_status new_complex_product(gm_session *session, gm_node *const *x,
                                     gm_node **node) {
  bool found = x[0]->type != x[1]->type;
  for (size_t k = 0; k < 2 && !found; k++)
    GM_TRY(gm_has_nonfinite(session, x[k], &found));
  return found ? GM_UNSUPPORTED
               : gm_new_operation(GM_OP_COMPLEX_TIMES, x, node);
}

/* Singles are left to Octave too, since the method depends on its compiler. */
static gm_status new_complex_quotient(gm_session *session, gm_node *dividend,
                                      gm_node *divisor, gm_node **node) {
  bool found = dividend->type != GM_DOUBLE || divisor->type != GM_DOUBLE;
  if (!found)
    GM_TRY(gm_has_extreme(session, dividend, false, &found));
  if (!found)
    GM_TRY(gm_has_extreme(session, divisor, true, &found));
  return found ? GM_UNSUPPORTED
               : gm_new_binary(GM_OP_COMPLEX_DIVIDE, dividend, divisor, node);
}

static gm_status new_node_for(gm_session *session, gm_operator op,
                              gm_node *const *x, gm_node **node) {
  if (op == GM_OP_POWER || op == GM_OP_BSXFUN_POWER)
    return new_power(session, op, x, node);
  if (op == GM_OP_TIMES && x[0]->complexity == GM_COMPLEX &&
      x[1]->complexity == GM_COMPLEX)
    return new_complex_product(session, x, node);
  const size_t divisor = op == GM_OP_RDIVIDE;
  if ((divisor || op == GM_OP_LDIVIDE) && x[divisor]->complexity == GM_COMPLEX)
    return new_complex_quotient(session, x[!divisor], x[divisor], node);
  return gm_new_operation(op, x, node);
}

/* The number of elements in the result, assuming that the sizes conform. */
static size_t broadcast_elements(gm_node *const *operands, size_t count) {
  double elements = 1;
  for (size_t dim = 0, rank = 1; dim < rank; dim++) {
    size_t extent = 1;
    for (size_t k = 0; k < count; k++) {
      rank = gm_max(rank, operands[k]->size.rank);
      extent = gm_max(extent, gm_extent(operands[k]->size, dim));
    }
    elements *= (double)extent;
  }
  return (size_t)fmin(elements, GM_MAX_ELEMENTS);
}

gm_status gm_elementwise(gm_session *session, gm_operator op,
                         gm_node *const *operands, gm_node **result) {
  const size_t count = gm_operand_count(op);
  GM_TRY(check_operands(session, op, operands));
  GM_TRY(gm_schedule_operands(session, operands, count,
                              broadcast_elements(operands, count)));
  GM_OWNED_NODE *node = NULL;
  GM_TRY(new_node_for(session, op, operands, &node));
  GM_TRY(gm_pin(session, node));
  GM_TRY(gm_schedule_new(session, node));
  *result = gm_retain(node);
  return GM_OK;
}

/* For scalars Octave always calls pow.  A device's pow rounds in its own way,
   so there multiplying is both faster and closer. */
static gm_status new_scalar_power(gm_session *session, gm_node *const *x,
                                  gm_node **node) {
  const gm_class type = gm_class_of_sum(x[0]->type, x[1]->type);
  unsigned device = GM_HOST;
  if (multiplied_out(x, type) != GM_OPERATORS)
    GM_TRY(gm_default_device(session, &device));
  return device == GM_HOST ? gm_new_operation(GM_OP_POWER, x, node)
                           : new_power(session, GM_OP_POWER, x, node);
}

gm_status gm_real_elementwise(gm_session *session, gm_operator op,
                              gm_node *const *operands, gm_node **result) {
  const size_t count = gm_operand_count(op);
  GM_TRY(gm_schedule_operands(session, operands, count,
                              broadcast_elements(operands, count)));
  GM_OWNED_NODE *node = NULL;
  GM_TRY(op == GM_OP_POWER ? new_scalar_power(session, operands, &node)
                           : gm_new_operation(op, operands, &node));
  node->complexity = GM_REAL;
  GM_TRY(gm_pin(session, node));
  *result = gm_retain(node);
  return GM_OK;
}
