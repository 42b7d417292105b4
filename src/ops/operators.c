#include "ops/operators.h"

#include <math.h>

/* Sets x[0] to the result, but for the operands' faults. */
typedef bool rule(gm_expression *e, const gm_operator *op, gm_term *x);

struct gm_operator {
  const char *name;
  size_t operands;
  rule *apply;
  double lowest;
  gm_opcode code;
  bool swapped;          /* `code` takes the operands the other way round */
  gm_domain_fault fault; /* for an operand below `lowest` */
  gm_class type;         /* of a conversion */
};

static gm_node_id constant(gm_expression *e, double value) {
  return gm_add_node(e,
                     (gm_node){value, GM_DO_CONSTANT,
                               .wide = value != (float)value && !isnan(value)});
}

void gm_express_number(gm_expression *e, gm_class type, double value) {
  gm_start_expression(e);
  e->result = (gm_term){type, .re = constant(e, value)};
}

/* One instruction, whose result is to be of class `type`. */
static gm_node_id raw(gm_expression *e, gm_opcode code, gm_class type,
                      gm_node_id a, gm_node_id b) {
  return gm_add_node(
      e, (gm_node){.code = code,
                   .a = a,
                   .b = b,
                   .wide = type != GM_SINGLE && type != GM_LOGICAL});
}

static gm_node_id test(gm_expression *e, gm_opcode code, gm_node_id a,
                       gm_node_id b) {
  return raw(e, code, GM_LOGICAL, a, b);
}

/* Rounds, and for an integer saturates.  A double holds over twice the digits
   of a single, so rounding its sum, product, quotient or root gives the same as
   working in single. */
static gm_node_id narrowed(gm_expression *e, gm_node_id id, gm_class type) {
  if (type == GM_SINGLE)
    return e->node[id].code == GM_DO_CONSTANT
               ? constant(e, (float)e->node[id].value)
               : raw(e, GM_DO_TO_SINGLE, type, id, 0);
  if (!gm_is_integer(type))
    return id;
  id = raw(e, GM_DO_TO_WHOLE, type, id, 0);
  id = raw(e, GM_DO_MAX, type, id, constant(e, gm_class_limit(type, false)));
  return raw(e, GM_DO_MIN, type, id, constant(e, gm_class_limit(type, true)));
}

static gm_node_id rounded(gm_expression *e, gm_opcode code, gm_class type,
                          gm_node_id a, gm_node_id b) {
  return narrowed(e, raw(e, code, type, a, b), type);
}

static void convert(gm_expression *e, gm_term *x, gm_class type) {
  if (x->type != type && x->type != GM_LOGICAL) {
    x->re = narrowed(e, x->re, type);
    x->im = x->im ? narrowed(e, x->im, type) : 0;
  }
  x->type = type;
}

/* As gm_class_of_sum.  A double that meets a single is rounded first. */
static gm_class meet(gm_expression *e, gm_term *x) {
  const gm_class type = gm_class_of_sum(x[0].type, x[1].type);
  if (type == GM_SINGLE) {
    convert(e, &x[0], type);
    convert(e, &x[1], type);
  }
  return type;
}

static gm_node_id either_fault(gm_expression *e, gm_node_id a, gm_node_id b) {
  return a && b && a != b ? test(e, GM_DO_MAX, a, b) : a ? a : b;
}

static void add_fault(gm_expression *e, gm_term *x, gm_domain_fault fault,
                      gm_node_id where) {
  x->fault = either_fault(e, x->fault,
                          test(e, GM_DO_MULTIPLY, where, constant(e, fault)));
}

/* Knowing this spares the check in log (max (c, 0)) or
   sqrt (x .^ 2 + y .^ 2). */
static bool is_never_negative(const gm_expression *e, gm_node_id wanted) {
  bool known[GM_MAX_NODES + 1] = {false};
  for (size_t id = 1; id <= wanted; id++) {
    const gm_node *node = &e->node[id];
    const gm_opcode code = node->code;
    const gm_node *other = &e->node[node->b];
    known[id] = code == GM_DO_ABS || code == GM_DO_SQUARE ||
                code == GM_DO_EXP || code == GM_DO_HYPOT ||
                (code == GM_DO_CONSTANT && node->value >= 0) ||
                (code == GM_DO_TO_SINGLE && known[node->a]) ||
                (code == GM_DO_ADD && known[node->a] && known[node->b]) ||
                (code == GM_DO_MAX && other->code == GM_DO_CONSTANT &&
                 other->value >= 0);
  }
  return known[wanted];
}

static gm_node_id truth(gm_expression *e, gm_term *x) {
  if (x->type == GM_LOGICAL)
    return x->re;
  if (!gm_is_integer(x->type))
    add_fault(e, x, GM_TRUTH_FAULT, test(e, GM_DO_IS_NAN, x->re, 0));
  return test(e, GM_DO_UNEQUAL, x->re, constant(e, 0));
}

static void set(gm_term *x, gm_class type, gm_node_id re) {
  *x = (gm_term){type, re, 0, x->fault};
}

static gm_class as_number(gm_class type) {
  return type == GM_LOGICAL ? GM_DOUBLE : type;
}

static bool arithmetic(gm_expression *e, const gm_operator *op, gm_term *x) {
  const gm_class type = meet(e, x);
  if (type == GM_CLASSES)
    return false;
  const gm_node_id a = x[op->swapped].re;
  const gm_node_id b = x[!op->swapped].re;
  set(x, type,
      op->code == GM_DO_MULTIPLY && a == b
          ? rounded(e, GM_DO_SQUARE, type, a, 0)
          : rounded(e, op->code, type, a, b));
  return true;
}

static bool sum(gm_expression *e, const gm_operator *op, gm_term *x) {
  const gm_class type = meet(e, x);
  gm_node_id im = x[0].im;
  if ((im || x[1].im) && type > GM_SINGLE)
    return false;
  if (im && x[1].im)
    im = rounded(e, op->code, type, im, x[1].im);
  else if (x[1].im)
    im = op->code == GM_DO_ADD ? x[1].im
                               : raw(e, GM_DO_NEGATE, type, x[1].im, 0);
  const bool computed = arithmetic(e, op, x);
  x->im = im;
  return computed;
}

static bool extreme(gm_expression *e, const gm_operator *op, gm_term *x) {
  const bool logical = x[0].type == GM_LOGICAL && x[1].type == GM_LOGICAL;
  const gm_class type = logical ? GM_LOGICAL : meet(e, x);
  if (type == GM_CLASSES)
    return false;
  convert(e, &x[0], type);
  convert(e, &x[1], type);
  set(x, type, raw(e, op->code, type, x[0].re, x[1].re));
  return true;
}

static bool comparison(gm_expression *e, const gm_operator *op, gm_term *x) {
  meet(e, x);
  set(x, GM_LOGICAL, test(e, op->code, x[op->swapped].re, x[!op->swapped].re));
  return true;
}

/* xor is no builtin, and takes each operand's truth before they meet. */
static bool logic(gm_expression *e, const gm_operator *op, gm_term *x) {
  if (op->code != GM_DO_UNEQUAL && meet(e, x) == GM_CLASSES)
    return false;
  const gm_node_id first = truth(e, &x[0]);
  set(x, GM_LOGICAL, test(e, op->code, first, truth(e, &x[1])));
  return true;
}

static bool truth_value(gm_expression *e, const gm_operator *op, gm_term *x) {
  const gm_node_id value = truth(e, x);
  set(x, GM_LOGICAL,
      op->swapped ? test(e, GM_DO_EQUAL, value, constant(e, 0)) : value);
  return true;
}

static gm_node_id multiplied_out(gm_expression *e, gm_class type,
                                 gm_node_id base, double exponent) {
  if (exponent == -1)
    return rounded(e, GM_DO_DIVIDE, type, constant(e, 1), base);
  const gm_node_id square = rounded(e, GM_DO_SQUARE, type, base, 0);
  return exponent == 2 ? square
                       : rounded(e, GM_DO_MULTIPLY, type, square, base);
}

/* Octave's result is real where the base is not negative, or the exponent is a
   whole number that fits an int. */
static bool power(gm_expression *e, const gm_operator *op, gm_term *x) {
  const gm_class type = meet(e, x);
  const gm_node exponent = e->node[x[1].re];
  const bool is_known = exponent.code == GM_DO_CONSTANT;
  const double n = exponent.value;
  if (is_known && !gm_is_integer(x[1].type) && (n == 2 || n == 3 || n == -1)) {
    set(x, type, multiplied_out(e, type, x[0].re, n));
    return true;
  }
  if (type > GM_SINGLE)
    return false;
  const bool is_whole = is_known && n == floor(n) && fabs(n) <= INT32_MAX;
  if (!is_whole && !is_never_negative(e, x[0].re)) {
    gm_node_id fault = test(e, GM_DO_LESS, x[0].re, constant(e, 0));
    if (!is_known)
      fault =
          test(e, GM_DO_MIN, fault,
               test(e, GM_DO_UNEQUAL, x[1].re, narrowed(e, x[1].re, GM_I32)));
    add_fault(e, x, op->fault, fault);
  }
  /* Octave raises a single to a whole power in double. */
  set(x, type,
      narrowed(e,
               raw(e, op->code, is_whole ? GM_DOUBLE : type, x[0].re, x[1].re),
               type));
  return true;
}

static bool hypotenuse(gm_expression *e, const gm_operator *op, gm_term *x) {
  if (x[0].type == GM_LOGICAL || x[1].type == GM_LOGICAL)
    return false;
  const gm_class type =
      x[0].type == GM_SINGLE || x[1].type == GM_SINGLE ? GM_SINGLE : GM_DOUBLE;
  convert(e, &x[0], type);
  convert(e, &x[1], type);
  set(x, type, raw(e, op->code, type, x[0].re, x[1].re));
  return true;
}

/* Only an integer's negation can leave its class. */
static bool same_class(gm_expression *e, const gm_operator *op, gm_term *x) {
  const gm_class type = as_number(x->type);
  const gm_node_id value = raw(e, op->code, type, x->re, 0);
  const bool may_saturate = op->code == GM_DO_NEGATE || op->code == GM_DO_ABS;
  set(x, type,
      gm_is_integer(type) && may_saturate ? narrowed(e, value, type) : value);
  return true;
}

static bool modulus(gm_expression *e, const gm_operator *op, gm_term *x) {
  if (!x->im)
    return same_class(e, op, x);
  set(x, x->type, raw(e, GM_DO_HYPOT, x->type, x->re, x->im));
  return true;
}

static bool function(gm_expression *e, const gm_operator *op, gm_term *x) {
  const gm_class type = x->type == GM_SINGLE ? GM_SINGLE : GM_DOUBLE;
  if (op->fault && !is_never_negative(e, x->re))
    add_fault(e, x, op->fault,
              test(e, GM_DO_LESS, x->re, constant(e, op->lowest)));
  set(x, type, rounded(e, op->code, type, x->re, 0));
  return true;
}

/* isinf and isfinite compare the magnitude with Inf. */
static bool predicate(gm_expression *e, const gm_operator *op, gm_term *x) {
  set(x, GM_LOGICAL,
      op->code == GM_DO_IS_NAN
          ? test(e, op->code, x->re, 0)
          : test(e, op->code, raw(e, GM_DO_ABS, x->type, x->re, 0),
                 constant(e, INFINITY)));
  return true;
}

static bool real_part(gm_expression *e, const gm_operator *op, gm_term *x) {
  (void)e, (void)op;
  set(x, as_number(x->type), x->re);
  return true;
}

static bool imaginary_part(gm_expression *e, const gm_operator *op,
                           gm_term *x) {
  (void)op;
  set(x, as_number(x->type), x->im ? x->im : constant(e, 0));
  return true;
}

/* Unary plus is the same without the negation. */
static bool conjugate(gm_expression *e, const gm_operator *op, gm_term *x) {
  x->type = as_number(x->type);
  if (x->im && op->code == GM_DO_NEGATE)
    x->im = raw(e, op->code, x->type, x->im, 0);
  return true;
}

static bool conversion(gm_expression *e, const gm_operator *op, gm_term *x) {
  convert(e, x, op->type);
  return true;
}

static gm_node_id chosen(gm_expression *e, gm_class type, gm_node_id mask,
                         gm_node_id a, gm_node_id b) {
  a = a ? raw(e, GM_DO_IF, type, a, mask) : 0;
  b = b ? raw(e, GM_DO_UNLESS, type, b, mask) : 0;
  return a && b ? raw(e, GM_DO_EITHER, type, a, b) : a ? a : b;
}

/* An element that is not chosen takes its fault with it. */
static bool choice(gm_expression *e, const gm_operator *op, gm_term *x) {
  const gm_class type = x[1].type;
  if (type != x[2].type || (type == GM_LOGICAL && op->type != GM_LOGICAL))
    return false;
  const gm_node_id mask = truth(e, &x[0]);
  set(x, type, chosen(e, type, mask, x[1].re, x[2].re));
  x[1].fault = chosen(e, GM_LOGICAL, mask, x[1].fault, x[2].fault);
  x[2].fault = 0;
  return true;
}

static const gm_operator operators[] = {
    {"plus", 2, sum, .code = GM_DO_ADD},
    {"minus", 2, sum, .code = GM_DO_SUBTRACT},
    {"times", 2, arithmetic, .code = GM_DO_MULTIPLY},
    {"rdivide", 2, arithmetic, .code = GM_DO_DIVIDE},
    {"ldivide", 2, arithmetic, .code = GM_DO_DIVIDE, .swapped = true},
    {"power", 2, power, .code = GM_DO_POWER, .fault = GM_POWER_FAULT},
    {"min", 2, extreme, .code = GM_DO_MIN},
    {"max", 2, extreme, .code = GM_DO_MAX},
    {"lt", 2, comparison, .code = GM_DO_LESS},
    {"le", 2, comparison, .code = GM_DO_LESS_OR_EQUAL},
    {"gt", 2, comparison, .code = GM_DO_LESS, .swapped = true},
    {"ge", 2, comparison, .code = GM_DO_LESS_OR_EQUAL, .swapped = true},
    {"eq", 2, comparison, .code = GM_DO_EQUAL},
    {"ne", 2, comparison, .code = GM_DO_UNEQUAL},
    {"and", 2, logic, .code = GM_DO_MIN},
    {"or", 2, logic, .code = GM_DO_MAX},
    {"xor", 2, logic, .code = GM_DO_UNEQUAL},
    {"hypot", 2, hypotenuse, .code = GM_DO_HYPOT},
    {"not", 1, truth_value, .swapped = true},
    {"logical", 1, truth_value, .swapped = false},
    {"uminus", 1, same_class, .code = GM_DO_NEGATE},
    {"abs", 1, modulus, .code = GM_DO_ABS},
    {"sign", 1, same_class, .code = GM_DO_SIGN},
    {"floor", 1, same_class, .code = GM_DO_FLOOR},
    {"ceil", 1, same_class, .code = GM_DO_CEIL},
    {"round", 1, same_class, .code = GM_DO_ROUND},
    {"fix", 1, same_class, .code = GM_DO_FIX},
    {"sqrt", 1, function, .code = GM_DO_SQRT, .fault = GM_SQRT_FAULT},
    {"exp", 1, function, .code = GM_DO_EXP},
    {"log", 1, function, .code = GM_DO_LOG, .fault = GM_LOG_FAULT},
    {"log1p", 1, function, .code = GM_DO_LOG1P, .fault = GM_LOG1P_FAULT,
     .lowest = -1},
    {"log2", 1, function, .code = GM_DO_LOG2, .fault = GM_LOG2_FAULT},
    {"log10", 1, function, .code = GM_DO_LOG10, .fault = GM_LOG10_FAULT},
    {"sin", 1, function, .code = GM_DO_SIN},
    {"cos", 1, function, .code = GM_DO_COS},
    {"isnan", 1, predicate, .code = GM_DO_IS_NAN},
    {"isinf", 1, predicate, .code = GM_DO_EQUAL},
    {"isfinite", 1, predicate, .code = GM_DO_LESS},
    {"real", 1, .apply = real_part},
    {"imag", 1, .apply = imaginary_part},
    {"conj", 1, conjugate, .code = GM_DO_NEGATE},
    {"uplus", 1, .apply = conjugate},
    {"double", 1, conversion, .type = GM_DOUBLE},
    {"single", 1, conversion, .type = GM_SINGLE},
    {"int8", 1, conversion, .type = GM_I8},
    {"int16", 1, conversion, .type = GM_I16},
    {"int32", 1, conversion, .type = GM_I32},
    {"uint8", 1, conversion, .type = GM_U8},
    {"uint16", 1, conversion, .type = GM_U16},
    {"uint32", 1, conversion, .type = GM_U32},
    {"merge", 3, .apply = choice},
    /* G(mask) = x is a merge that takes logicals too. */
    {"subsasgn", 3, choice, .type = GM_LOGICAL},
};

const gm_operator *gm_find_operator(const char *name, size_t operands) {
  for (size_t k = 0; k < sizeof operators / sizeof *operators; k++)
    if (operators[k].operands == operands &&
        strcmp(operators[k].name, name) == 0)
      return &operators[k];
  return NULL;
}

static bool takes_complex(const gm_operator *op) {
  return op->apply == sum || op->apply == modulus || op->apply == real_part ||
         op->apply == imaginary_part || op->apply == conjugate;
}

bool gm_apply_operator(gm_expression *e, const gm_operator *op,
                       gm_expression *const *operands) {
  gm_start_expression(e);
  e->rank = operands[0]->rank;
  memcpy(e->extent, operands[0]->extent, sizeof e->extent);
  gm_term x[GM_MAX_OPERANDS] = {0};
  for (size_t k = 0; k < op->operands; k++) {
    x[k] = gm_import(e, operands[k]);
    if (x[k].type > GM_LOGICAL || (x[k].im && !takes_complex(op)))
      return false;
  }
  if (!op->apply(e, op, x))
    return false;
  for (size_t k = 1; k < op->operands; k++)
    x->fault = either_fault(e, x->fault, x[k].fault);
  e->result = *x;
  e->may_narrow = x->im;
  gm_tidy(e);
  return true;
}

const char *gm_describe_fault(gm_domain_fault fault) {
#define NEGATIVE(name, lowest)                                                 \
  name " of a number below " lowest " would be complex; use " name             \
       " (max (x, " lowest ")), or replace such elements with a mask or merge"
  static const char *const descriptions[] = {
      [GM_SQRT_FAULT] = NEGATIVE("sqrt", "0"),
      [GM_LOG_FAULT] = NEGATIVE("log", "0"),
      [GM_LOG1P_FAULT] = NEGATIVE("log1p", "-1"),
      [GM_LOG2_FAULT] = NEGATIVE("log2", "0"),
      [GM_LOG10_FAULT] = NEGATIVE("log10", "0"),
      [GM_POWER_FAULT] =
          "a fractional power of a negative number would be complex; use max "
          "(x, 0) .^ y, or replace such elements with a mask or merge",
      [GM_TRUTH_FAULT] = "NaN is neither true nor false; compare it, as in x "
                         "!= 0, or test it with isnan"};
  return descriptions[fault];
}
