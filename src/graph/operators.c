#include "graph/operators.h"

#include <float.h>
#include <math.h>

/* How the class of a result follows from those of the operands. */
typedef enum {
  AS_SUM,
  AS_FLOAT_SUM, /* the same, but not for integers */
  AS_EXTREME,   /* the same, but two logicals stay logical */
  AS_REMAINDER, /* the same, but logicals are refused */
  AS_HYPOT,     /* as AS_FLOAT, but logicals are refused */
  AS_NUMBER,    /* the first operand's class, but logical gives double */
  AS_FLOAT,     /* single if an operand is, and otherwise double */
  AS_TEST,      /* logical */
  AS_LOGIC,     /* logical, if the operands could be added */
  AS_NAMED,     /* the class that a conversion names */
  AS_MERGE,     /* that of both choices, which are not logical */
  AS_ASSIGNMENT /* that of both choices */
} typing;

/* One application of an operator. */
typedef struct {
  gm_ir *ir;
  gm_term *x;
  gm_class type;
  gm_opcode code;
  bool swapped; /* `code` takes the operands the other way round */
  bool is_real;
} application;

/* The real and imaginary parts of a result.  An id of 0 means no such part. */
typedef struct {
  gm_value_id re, im;
} parts;

static gm_value_id constant(const application *a, double value) {
  return gm_emit_constant(a->ir, value);
}

static gm_value_id exact(const application *a, gm_opcode code, gm_value_id x,
                         gm_value_id y) {
  return gm_emit(a->ir, code, a->type, x, y);
}

static gm_value_id test(const application *a, gm_opcode code, gm_value_id x,
                        gm_value_id y) {
  return gm_emit(a->ir, code, GM_LOGICAL, x, y);
}

static gm_value_id is_below(const application *a, gm_value_id x, double limit) {
  return test(a, GM_DO_LESS, x, constant(a, limit));
}

static gm_value_id clamped(const application *a, gm_value_id x, gm_class type) {
  x = gm_emit(a->ir, GM_DO_MAX, type, x,
              constant(a, gm_class_limit(type, false)));
  return gm_emit(a->ir, GM_DO_MIN, type, x,
                 constant(a, gm_class_limit(type, true)));
}

/* Rounds to `type`, and saturates for an integer class.  A double has over
   twice the digits of a single, so computing a sum, product, quotient or square
   root in double and then rounding gives the same result as working in
   single. */
static gm_value_id to_class(const application *a, gm_value_id x,
                            gm_class type) {
  if (type == GM_SINGLE)
    return gm_emit(a->ir, GM_DO_TO_SINGLE, type, x, 0);
  if (!gm_is_integer(type))
    return x;
  return clamped(a, gm_emit(a->ir, GM_DO_TO_WHOLE, type, x, 0), type);
}

static gm_value_id rounded(const application *a, gm_opcode code, gm_value_id x,
                           gm_value_id y) {
  return to_class(a, exact(a, code, x, y), a->type);
}

static void convert(const application *a, gm_term *x, gm_class type) {
  if (x->type != type && x->type != GM_LOGICAL) {
    x->re = to_class(a, x->re, type);
    x->im = x->im ? to_class(a, x->im, type) : 0;
  }
  x->type = type;
}

static void convert_both(const application *a, gm_class type) {
  convert(a, &a->x[0], type);
  convert(a, &a->x[1], type);
}

/* If one operand is single, Octave first rounds the other to single. */
static void round_mixed(const application *a) {
  if (gm_class_of_sum(a->x[0].type, a->x[1].type) == GM_SINGLE)
    convert_both(a, GM_SINGLE);
}

/* mask ? x : y, where a missing value is 0. */
static gm_value_id choose(const application *a, gm_value_id mask, gm_value_id x,
                          gm_value_id y) {
  x = x ? exact(a, GM_DO_IF, x, mask) : 0;
  y = y ? exact(a, GM_DO_UNLESS, y, mask) : 0;
  return x && y ? exact(a, GM_DO_EITHER, x, y) : x ? x : y;
}

static gm_value_id truth(const application *a, gm_term x) {
  return x.type == GM_LOGICAL ? x.re
                              : test(a, GM_DO_UNEQUAL, x.re, constant(a, 0));
}

static parts conversion(const application *a) {
  convert(a, a->x, a->type);
  return (parts){a->x->re, a->x->im};
}

/* -0 does not count, since an integer must not come out as -0. */
static bool is_whole(const application *a, gm_term x) {
  const gm_value *value = &a->ir->value[x.re];
  return x.type > GM_SINGLE ||
         (value->code == GM_DO_CONSTANT && value->constant != 0 &&
          value->constant == floor(value->constant));
}

/* A sum of whole numbers needs no rounding. */
static parts sum(const application *a) {
  round_mixed(a);
  const gm_term *x = a->x;
  if (gm_is_integer(a->type) && is_whole(a, x[0]) && is_whole(a, x[1]))
    return (parts){
        .re = clamped(a, exact(a, a->code, x[0].re, x[1].re), a->type)};
  parts result = {rounded(a, a->code, x[0].re, x[1].re), x[0].im};
  if (x[0].im && x[1].im)
    result.im = rounded(a, a->code, x[0].im, x[1].im);
  else if (x[1].im)
    result.im =
        a->code == GM_DO_ADD ? x[1].im : exact(a, GM_DO_NEGATE, x[1].im, 0);
  return result;
}

/* At most one operand is complex, and never a divisor. */
static parts product(const application *a) {
  round_mixed(a);
  const gm_term x = a->x[a->swapped];
  const gm_term y = a->x[!a->swapped];
  if (a->code == GM_DO_MULTIPLY && x.re == y.re && !x.im && !y.im)
    return (parts){.re = rounded(a, GM_DO_SQUARE, x.re, 0)};
  return (parts){rounded(a, a->code, x.re, y.re),
                 x.im   ? rounded(a, a->code, x.im, y.re)
                 : y.im ? rounded(a, a->code, x.re, y.im)
                        : 0};
}

static gm_value_id sum_of_products(const application *a, gm_opcode code,
                                   const gm_value_id factors[4]) {
  const gm_value_id first = rounded(a, GM_DO_MULTIPLY, factors[0], factors[1]);
  return rounded(a, code, first,
                 rounded(a, GM_DO_MULTIPLY, factors[2], factors[3]));
}

static parts complex_product(const application *a) {
  round_mixed(a);
  const gm_term x = a->x[0];
  const gm_term y = a->x[1];
  /* An operand whose complexity was unknown may have proved real since. */
  if (!x.im || !y.im)
    return product(a);
  const gm_value_id re = sum_of_products(
      a, GM_DO_SUBTRACT, (gm_value_id[]){x.re, y.re, x.im, y.im});
  return (parts){re, sum_of_products(a, GM_DO_ADD,
                                     (gm_value_id[]){x.re, y.im, x.im, y.re})};
}

/* Smith's method, as C++ uses for doubles.  It divides through by the larger
   part of the divisor. */
static parts complex_quotient(const application *a) {
  const gm_value_id x_re = a->x[0].re;
  const gm_value_id x_im = a->x[0].im ? a->x[0].im : constant(a, 0);
  const gm_term y = a->x[1];
  const gm_value_id size_of_re = exact(a, GM_DO_ABS, y.re, 0);
  const gm_value_id is_steep =
      test(a, GM_DO_LESS, size_of_re, exact(a, GM_DO_ABS, y.im, 0));
  const gm_value_id smaller = choose(a, is_steep, y.re, y.im);
  const gm_value_id larger = choose(a, is_steep, y.im, y.re);
  const gm_value_id ratio = exact(a, GM_DO_DIVIDE, smaller, larger);
  const gm_value_id divisor =
      exact(a, GM_DO_ADD, exact(a, GM_DO_MULTIPLY, smaller, ratio), larger);
  const gm_value_id one = constant(a, 1);
  const gm_value_id of_re = choose(a, is_steep, ratio, one);
  const gm_value_id of_im = choose(a, is_steep, one, ratio);
  const gm_value_id re =
      sum_of_products(a, GM_DO_ADD, (gm_value_id[]){x_re, of_re, x_im, of_im});
  const gm_value_id im = sum_of_products(
      a, GM_DO_SUBTRACT, (gm_value_id[]){x_im, of_re, x_re, of_im});
  return (parts){exact(a, GM_DO_DIVIDE, re, divisor),
                 exact(a, GM_DO_DIVIDE, im, divisor)};
}

static gm_value_id nearest_whole(const application *a, gm_value_id x) {
  return exact(a, GM_DO_FLOOR, rounded(a, GM_DO_ADD, x, constant(a, 0.5)), 0);
}

/* Octave takes a remainder as 0 if the divisor is a fraction and the quotient
   is within rounding error of a whole number, as in mod (0.3, 0.1). */
static gm_value_id unless_nearly_whole(const application *a, gm_value_id rest,
                                       gm_value_id quotient) {
  const gm_value_id y = a->x[1].re;
  const gm_value_id is_fraction =
      test(a, GM_DO_UNEQUAL, nearest_whole(a, y), y);
  if (is_fraction == constant(a, 0))
    return rest;
  const gm_value_id whole = nearest_whole(a, quotient);
  const gm_value_id error = rounded(
      a, GM_DO_DIVIDE, rounded(a, GM_DO_SUBTRACT, quotient, whole), whole);
  const gm_value_id is_near =
      is_below(a, exact(a, GM_DO_ABS, error, 0),
               a->type == GM_SINGLE ? FLT_EPSILON : DBL_EPSILON);
  return choose(a, test(a, GM_DO_MIN, is_fraction, is_near), 0, rest);
}

/* The opcode rounds the quotient: down for mod, and towards 0 for rem.  With
   integers every step is exact. */
static parts remainder_of(const application *a) {
  convert_both(a, a->type);
  const bool is_mod = a->code == GM_DO_FLOOR;
  const bool is_integer = gm_is_integer(a->type);
  const gm_value_id x = a->x[0].re;
  const gm_value_id y = a->x[1].re;
  gm_value_id (*const step)(const application *, gm_opcode, gm_value_id,
                            gm_value_id) = is_integer ? exact : rounded;
  const gm_value_id quotient = step(a, GM_DO_DIVIDE, x, y);
  gm_value_id rest =
      step(a, GM_DO_SUBTRACT, x,
           step(a, GM_DO_MULTIPLY, y, exact(a, a->code, quotient, 0)));
  if (!is_integer) {
    rest = unless_nearly_whole(a, rest, quotient);
    const gm_value_id with_sign =
        exact(a, GM_DO_COPY_SIGN, rest, is_mod ? y : x);
    rest = choose(a, test(a, GM_DO_EQUAL, x, y), rest, with_sign);
  }
  const gm_value_id by_zero = test(a, GM_DO_EQUAL, y, constant(a, 0));
  if (by_zero == constant(a, 0) || (!is_mod && !is_integer))
    return (parts){.re = rest};
  return (parts){.re = choose(a, by_zero, is_mod ? x : 0, rest)};
}

static parts of_converted(const application *a) {
  convert_both(a, a->type);
  return (parts){.re = exact(a, a->code, a->x[0].re, a->x[1].re)};
}

static parts comparison(const application *a) {
  round_mixed(a);
  return (parts){
      .re = test(a, a->code, a->x[a->swapped].re, a->x[!a->swapped].re)};
}

/* Octave's xor is an M-file that converts each operand to logical separately,
   so unlike & and | it does not round a double to single first. */
static parts logic(const application *a) {
  if (a->code != GM_DO_UNEQUAL)
    round_mixed(a);
  const gm_value_id first = truth(a, a->x[0]);
  return (parts){.re = test(a, a->code, first, truth(a, a->x[1]))};
}

static parts truth_value(const application *a) {
  return (parts){.re = truth(a, a->x[0])};
}

static parts negated_truth(const application *a) {
  return (parts){.re = test(a, GM_DO_EQUAL, a->x->re, constant(a, 0))};
}

static parts square(const application *a) {
  return (parts){.re = rounded(a, GM_DO_SQUARE, a->x->re, 0)};
}

static parts cube(const application *a) {
  return (parts){.re = rounded(a, GM_DO_MULTIPLY, square(a).re, a->x->re)};
}

static parts reciprocal(const application *a) {
  return (parts){.re = rounded(a, GM_DO_DIVIDE, constant(a, 1), a->x->re)};
}

static parts power(const application *a) {
  round_mixed(a);
  return (parts){.re = rounded(a, GM_DO_POWER, a->x[0].re, a->x[1].re)};
}

/* Octave raises a single to a whole power in double. */
static parts whole_power(const application *a) {
  round_mixed(a);
  const gm_value_id wide =
      gm_emit(a->ir, GM_DO_POWER, GM_DOUBLE, a->x[0].re, a->x[1].re);
  return (parts){.re = to_class(a, wide, a->type)};
}

/* Follows C++'s std::pow with a complex base, which Octave uses for every
   element if any element needs it.  A base that is not positive gives the
   magnitude `exp (y log |x|)` at the angle `y arg (x)`, so 0 to a negative
   power is Inf + NaN i. */
static parts complex_power(const application *a) {
  const gm_value_id of_positive = power(a).re;
  const gm_value_id x = a->x[0].re;
  const gm_value_id y = a->x[1].re;
  const gm_value_id zero = constant(a, 0);
  const gm_value_id one = constant(a, 1);
  const gm_value_id is_positive = test(a, GM_DO_LESS, zero, x);
  /* The reciprocal shows the sign of a zero. */
  const gm_value_id has_sign =
      is_below(a, exact(a, GM_DO_MIN, x, rounded(a, GM_DO_DIVIDE, one, x)), 0);
  const gm_value_id log = rounded(a, GM_DO_LOG, exact(a, GM_DO_ABS, x, 0), 0);
  const gm_value_id radius =
      rounded(a, GM_DO_EXP, rounded(a, GM_DO_MULTIPLY, y, log), 0);
  const gm_value_id angle =
      rounded(a, GM_DO_MULTIPLY, y, to_class(a, constant(a, M_PI), a->type));
  const gm_value_id no_angle = rounded(a, GM_DO_MULTIPLY, y, zero);
  const gm_value_id cosine =
      choose(a, has_sign, rounded(a, GM_DO_COS, angle, 0),
             rounded(a, GM_DO_ADD, no_angle, one));
  const gm_value_id sine =
      choose(a, has_sign, rounded(a, GM_DO_SIN, angle, 0), no_angle);
  return (parts){
      choose(a, is_positive, of_positive,
             rounded(a, GM_DO_MULTIPLY, radius, cosine)),
      choose(a, is_positive, 0, rounded(a, GM_DO_MULTIPLY, radius, sine))};
}

static parts unchanged_class(const application *a) {
  return (parts){.re = exact(a, a->code, a->x->re, 0)};
}

/* Negating intmin, or any unsigned integer, leaves the class's range. */
static gm_value_id saturated(const application *a, gm_value_id x) {
  return gm_is_integer(a->type) ? to_class(a, x, a->type) : x;
}

static parts negation(const application *a) {
  return (parts){saturated(a, unchanged_class(a).re),
                 a->x->im ? exact(a, a->code, a->x->im, 0) : 0};
}

static parts modulus(const application *a) {
  return (parts){.re = a->x->im ? exact(a, GM_DO_HYPOT, a->x->re, a->x->im)
                                : saturated(a, unchanged_class(a).re)};
}

static parts library_call(const application *a) {
  return (parts){.re = rounded(a, a->code, a->x->re, 0)};
}

static parts root(const application *a) {
  if (a->is_real)
    return library_call(a);
  const gm_value_id is_negative = is_below(a, a->x->re, 0);
  const gm_value_id negated = exact(a, GM_DO_NEGATE, a->x->re, 0);
  return (parts){rounded(a, GM_DO_SQRT, choose(a, is_negative, 0, a->x->re), 0),
                 rounded(a, GM_DO_SQRT, choose(a, is_negative, negated, 0), 0)};
}

/* The imaginary part of a negative number's logarithm is pi divided by the
   natural logarithm of the base. */
static gm_value_id angle_where(const application *a, gm_value_id is_negative) {
  const double angle = a->code == GM_DO_LOG2    ? 4.53236014182719380962
                       : a->code == GM_DO_LOG10 ? 1.36437635384184134748
                                                : M_PI;
  return choose(a, is_negative, to_class(a, constant(a, angle), a->type), 0);
}

static parts logarithm(const application *a) {
  if (a->is_real)
    return library_call(a);
  return (parts){rounded(a, a->code, exact(a, GM_DO_ABS, a->x->re, 0), 0),
                 angle_where(a, is_below(a, a->x->re, 0))};
}

static parts logarithm_of_one_plus(const application *a) {
  if (a->is_real)
    return library_call(a);
  const gm_value_id is_negative = is_below(a, a->x->re, -1);
  const gm_value_id magnitude =
      exact(a, GM_DO_ABS, rounded(a, GM_DO_ADD, a->x->re, constant(a, 1)), 0);
  return (parts){choose(a, is_negative, rounded(a, GM_DO_LOG, magnitude, 0),
                        library_call(a).re),
                 angle_where(a, is_negative)};
}

static parts is_nan(const application *a) {
  return (parts){.re = test(a, GM_DO_IS_NAN, a->x->re, 0)};
}

static parts against_infinity(const application *a) {
  const gm_value_id magnitude =
      gm_emit(a->ir, GM_DO_ABS, a->x->type, a->x->re, 0);
  return (parts){.re = test(a, a->code, magnitude, constant(a, INFINITY))};
}

static parts real_part(const application *a) {
  return (parts){.re = a->x->re};
}

static parts imaginary_part(const application *a) {
  return (parts){.re = a->x->im ? a->x->im : constant(a, 0)};
}

static parts conjugate(const application *a) {
  return (parts){a->x->re, a->x->im ? exact(a, GM_DO_NEGATE, a->x->im, 0) : 0};
}

static parts choice(const application *a) {
  const gm_value_id mask = truth(a, a->x[0]);
  return (parts){choose(a, mask, a->x[1].re, a->x[2].re),
                 choose(a, mask, a->x[1].im, a->x[2].im)};
}

/* Which operands may be complex, a bit for each. */
enum { FIRST = 1, SECOND = 2, THIRD = 4 };

static const struct {
  const char *name;
  size_t operands;
  parts (*emit)(const application *a);
  typing result;
  gm_opcode code;
  unsigned complex;
  bool swapped;
} operators[GM_OPERATORS] = {
    [GM_OP_DOUBLE] = {"double", 1, conversion, .result = AS_NAMED},
    [GM_OP_SINGLE] = {"single", 1, conversion, .result = AS_NAMED},
    [GM_OP_INT8] = {"int8", 1, conversion, .result = AS_NAMED},
    [GM_OP_INT16] = {"int16", 1, conversion, .result = AS_NAMED},
    [GM_OP_INT32] = {"int32", 1, conversion, .result = AS_NAMED},
    [GM_OP_UINT8] = {"uint8", 1, conversion, .result = AS_NAMED},
    [GM_OP_UINT16] = {"uint16", 1, conversion, .result = AS_NAMED},
    [GM_OP_UINT32] = {"uint32", 1, conversion, .result = AS_NAMED},
    [GM_OP_LOGICAL] = {"logical", 1, truth_value, .result = AS_NAMED},
    [GM_OP_PLUS] = {"plus", 2, sum, AS_SUM, GM_DO_ADD,
                    .complex = FIRST | SECOND},
    [GM_OP_MINUS] = {"minus", 2, sum, AS_SUM, GM_DO_SUBTRACT,
                     .complex = FIRST | SECOND},
    [GM_OP_TIMES] = {"times", 2, product, AS_SUM, GM_DO_MULTIPLY,
                     .complex = FIRST | SECOND},
    [GM_OP_RDIVIDE] = {"rdivide", 2, product, AS_SUM, GM_DO_DIVIDE,
                       .complex = FIRST},
    [GM_OP_LDIVIDE] = {"ldivide", 2, product, AS_SUM, GM_DO_DIVIDE, SECOND,
                       .swapped = true},
    [GM_OP_POWER] = {"power", 2, power, AS_FLOAT_SUM, .code = GM_DO_POWER},
    [GM_OP_BSXFUN_POWER] = {"power", 2, power, AS_FLOAT_SUM,
                            .code = GM_DO_POWER},
    [GM_OP_MIN] = {"min", 2, of_converted, AS_EXTREME, .code = GM_DO_MIN},
    [GM_OP_MAX] = {"max", 2, of_converted, AS_EXTREME, .code = GM_DO_MAX},
    [GM_OP_HYPOT] = {"hypot", 2, of_converted, AS_HYPOT, .code = GM_DO_HYPOT},
    [GM_OP_MOD] = {"mod", 2, remainder_of, AS_REMAINDER, .code = GM_DO_FLOOR},
    [GM_OP_REM] = {"rem", 2, remainder_of, AS_REMAINDER, .code = GM_DO_FIX},
    [GM_OP_LT] = {"lt", 2, comparison, AS_TEST, .code = GM_DO_LESS},
    [GM_OP_LE] = {"le", 2, comparison, AS_TEST, .code = GM_DO_LESS_OR_EQUAL},
    [GM_OP_GT] = {"gt", 2, comparison, AS_TEST, GM_DO_LESS, .swapped = true},
    [GM_OP_GE] = {"ge", 2, comparison, AS_TEST, GM_DO_LESS_OR_EQUAL,
                  .swapped = true},
    [GM_OP_EQ] = {"eq", 2, comparison, AS_TEST, .code = GM_DO_EQUAL},
    [GM_OP_NE] = {"ne", 2, comparison, AS_TEST, .code = GM_DO_UNEQUAL},
    [GM_OP_AND] = {"and", 2, logic, AS_LOGIC, .code = GM_DO_MIN},
    [GM_OP_OR] = {"or", 2, logic, AS_LOGIC, .code = GM_DO_MAX},
    [GM_OP_XOR] = {"xor", 2, logic, AS_TEST, .code = GM_DO_UNEQUAL},
    [GM_OP_NOT] = {"not", 1, negated_truth, .result = AS_TEST},
    [GM_OP_UPLUS] = {"uplus", 1, conversion, AS_NUMBER, .complex = FIRST},
    [GM_OP_UMINUS] = {"uminus", 1, negation, AS_NUMBER, GM_DO_NEGATE,
                      .complex = FIRST},
    [GM_OP_ABS] = {"abs", 1, modulus, AS_NUMBER, GM_DO_ABS, .complex = FIRST},
    [GM_OP_SIGN] = {"sign", 1, unchanged_class, AS_NUMBER, .code = GM_DO_SIGN},
    [GM_OP_FLOOR] = {"floor", 1, unchanged_class, AS_NUMBER,
                     .code = GM_DO_FLOOR},
    [GM_OP_CEIL] = {"ceil", 1, unchanged_class, AS_NUMBER, .code = GM_DO_CEIL},
    [GM_OP_ROUND] = {"round", 1, unchanged_class, AS_NUMBER,
                     .code = GM_DO_ROUND},
    [GM_OP_FIX] = {"fix", 1, unchanged_class, AS_NUMBER, .code = GM_DO_FIX},
    [GM_OP_SQRT] = {"sqrt", 1, root, AS_FLOAT, .code = GM_DO_SQRT},
    [GM_OP_EXP] = {"exp", 1, library_call, AS_FLOAT, .code = GM_DO_EXP},
    [GM_OP_LOG] = {"log", 1, logarithm, AS_FLOAT, .code = GM_DO_LOG},
    [GM_OP_LOG1P] = {"log1p", 1, logarithm_of_one_plus, AS_FLOAT,
                     .code = GM_DO_LOG1P},
    [GM_OP_LOG2] = {"log2", 1, logarithm, AS_FLOAT, .code = GM_DO_LOG2},
    [GM_OP_LOG10] = {"log10", 1, logarithm, AS_FLOAT, .code = GM_DO_LOG10},
    [GM_OP_TANH] = {"tanh", 1, library_call, AS_FLOAT, .code = GM_DO_TANH},
    [GM_OP_SIN] = {"sin", 1, library_call, AS_FLOAT, .code = GM_DO_SIN},
    [GM_OP_COS] = {"cos", 1, library_call, AS_FLOAT, .code = GM_DO_COS},
    [GM_OP_ISNAN] = {"isnan", 1, is_nan, .result = AS_TEST},
    [GM_OP_ISINF] = {"isinf", 1, against_infinity, AS_TEST,
                     .code = GM_DO_EQUAL},
    [GM_OP_ISFINITE] = {"isfinite", 1, against_infinity, AS_TEST,
                        .code = GM_DO_LESS},
    [GM_OP_REAL] = {"real", 1, real_part, AS_NUMBER, .complex = FIRST},
    [GM_OP_IMAG] = {"imag", 1, imaginary_part, AS_NUMBER, .complex = FIRST},
    [GM_OP_CONJ] = {"conj", 1, conjugate, AS_NUMBER, .complex = FIRST},
    [GM_OP_MERGE] = {"merge", 3, choice, AS_MERGE, .complex = SECOND | THIRD},
    [GM_OP_ASSIGN_WHERE] = {"subsasgn", 3, choice, AS_ASSIGNMENT,
                            .complex = THIRD},
    [GM_OP_EXACT_ABS] = {"abs", 1, modulus, AS_NUMBER, GM_DO_ABS,
                         .complex = FIRST},
    [GM_OP_SQUARE] = {"power", 1, square, .result = AS_NUMBER},
    [GM_OP_CUBE] = {"power", 1, cube, .result = AS_NUMBER},
    [GM_OP_RECIPROCAL] = {"power", 1, reciprocal, .result = AS_NUMBER},
    [GM_OP_WHOLE_POWER] = {"power", 2, whole_power, AS_FLOAT_SUM,
                           .code = GM_DO_POWER},
    [GM_OP_COMPLEX_POWER] = {"power", 2, complex_power, AS_FLOAT_SUM,
                             .code = GM_DO_POWER},
    [GM_OP_COMPLEX_TIMES] = {"times", 2, complex_product, AS_SUM,
                             GM_DO_MULTIPLY, .complex = FIRST | SECOND},
    [GM_OP_COMPLEX_DIVIDE] = {"rdivide", 2, complex_quotient, AS_SUM,
                              GM_DO_DIVIDE, .complex = FIRST | SECOND},
};

const char *gm_operator_name(gm_operator op) {
  return operators[op].name;
}

size_t gm_operand_count(gm_operator op) {
  return operators[op].operands;
}

static gm_class class_if(bool is_allowed, gm_class type) {
  return is_allowed ? type : GM_CLASSES;
}

static gm_class class_by_rule(gm_operator op, gm_class a, gm_class b,
                              gm_class c) {
  const gm_class of_sum = gm_class_of_sum(a, b);
  const gm_class of_floats =
      a == GM_SINGLE || b == GM_SINGLE ? GM_SINGLE : GM_DOUBLE;
  switch (operators[op].result) {
  case AS_SUM:
    return of_sum;
  case AS_FLOAT_SUM:
    return class_if(of_sum <= GM_SINGLE, of_sum);
  case AS_EXTREME:
    return a == GM_LOGICAL && b == GM_LOGICAL ? GM_LOGICAL : of_sum;
  case AS_REMAINDER:
    return class_if(a != GM_LOGICAL && b != GM_LOGICAL, of_sum);
  case AS_HYPOT:
    return class_if(a != GM_LOGICAL && b != GM_LOGICAL, of_floats);
  case AS_NUMBER:
    return a == GM_LOGICAL ? GM_DOUBLE : a;
  case AS_FLOAT:
    return of_floats;
  case AS_TEST:
    return GM_LOGICAL;
  case AS_LOGIC:
    return class_if(of_sum != GM_CLASSES, GM_LOGICAL);
  case AS_NAMED:
    return (gm_class)op;
  case AS_MERGE:
    return class_if(b == c && c != GM_LOGICAL, c);
  default:
    return class_if(b == c, c);
  }
}

gm_class gm_result_class(gm_operator op, const gm_array_type *operands) {
  gm_class classes[GM_MAX_OPERANDS] = {GM_DOUBLE, GM_DOUBLE, GM_DOUBLE};
  unsigned complex = 0;
  for (size_t k = 0; k < operators[op].operands; k++) {
    classes[k] = operands[k].part_class;
    complex |= (unsigned)operands[k].is_complex << k;
    if (classes[k] > GM_LOGICAL)
      return GM_CLASSES;
  }
  const gm_class type = class_by_rule(op, classes[0], classes[1], classes[2]);
  const bool mixes_parts = op == GM_OP_TIMES && complex == (FIRST | SECOND);
  return class_if(complex == 0 || (!(complex & ~operators[op].complex) &&
                                   !mixes_parts && type <= GM_SINGLE),
                  type);
}

bool gm_calls_library(gm_operator op, gm_array_type first_operand) {
  return GM_IS_LIBRARY(operators[op].code) ||
         (op == GM_OP_ABS && first_operand.is_complex);
}

size_t gm_operator_cost(gm_operator op, gm_array_type first_operand) {
  enum { DIVISION_COST = 4 * GM_INSTRUCTION_COST };
  if (gm_calls_library(op, first_operand))
    return GM_LIBRARY_COST;
  const gm_opcode code = operators[op].code;
  return code == GM_DO_DIVIDE || code == GM_DO_SQRT || op == GM_OP_RECIPROCAL ||
                 operators[op].emit == remainder_of
             ? DIVISION_COST
             : GM_INSTRUCTION_COST;
}

bool gm_may_turn_complex(gm_operator op) {
  return operators[op].emit == root || operators[op].emit == logarithm ||
         op == GM_OP_LOG1P || op == GM_OP_COMPLEX_POWER;
}

gm_term gm_emit_operator(gm_ir *ir, gm_operator op, gm_term *operands,
                         gm_class type, bool is_real) {
  const parts result = operators[op].emit(&(application){
      ir, operands, type, operators[op].code, operators[op].swapped, is_real});
  return (gm_term){type, result.re, result.im};
}
