#include "gpuarray/path.hh"

namespace gm {
namespace {

constexpr size_t max_paths = 1024;

// Octave takes only an exponent that fits an int as whole.
constexpr double max_whole_exponent = 0x1p30;

bool is_float(gm_class type) {
  return type <= GM_SINGLE;
}

} // namespace

void Path::add_hazard(Term term) {
  if (term && m_hazards.insert(term).second)
    hazard = trace.either(hazard, term);
}

Term Path::require_real(Scalar x) {
  add_hazard(x.is_complex);
  return x.term;
}

// NaN is neither true nor false, but an error.
Term Path::require_truth_value(Scalar x) {
  if (x.term && is_float(trace.type(x.term)))
    add_hazard(trace.apply(GM_OP_ISNAN, {x.term}));
  return require_real(x);
}

Term Path::compare(gm_operator op, Term x, double number) {
  return trace.apply(op, {x, trace.constant(GM_DOUBLE, number)});
}

// Returns 0 if the result of real operands is always real.
Term Path::turns_complex(gm_operator op, Term a, Term b) {
  if (op != GM_OP_POWER)
    return gm_may_turn_complex(op)
               ? compare(GM_OP_LT, a, op == GM_OP_LOG1P ? -1 : 0)
               : 0;
  const double *base = trace.value(a), *exponent = trace.value(b);
  if ((base && !(*base < 0)) ||
      (exponent && *exponent == std::floor(*exponent) &&
       std::fabs(*exponent) < max_whole_exponent))
    return 0;
  if (exponent)
    return compare(GM_OP_LT, a, 0);
  const Term is_fraction = trace.either(
      trace.apply(GM_OP_NE, {b, trace.apply(GM_OP_FLOOR, {b})}),
      compare(GM_OP_GE, trace.apply(GM_OP_ABS, {b}), max_whole_exponent));
  return trace.apply(GM_OP_AND, {compare(GM_OP_LT, a, 0), is_fraction});
}

Scalar Path::apply(gm_operator op, Scalar a, Scalar b) {
  const Term term = trace.apply(op, {a.term, b.term});
  const bool is_of_integer = gm_is_integer(trace.type(a.term));
  // Octave's versions differ in what sqrt and the like do with integers.
  if (!term || (is_of_integer && !gm_is_integer(trace.type(term)) &&
                op >= GM_OP_SQRT && op <= GM_OP_COS))
    error("%s is not accelerated for these classes", gm_operator_name(op));
  if (op == GM_OP_AND || op == GM_OP_OR || op == GM_OP_NOT ||
      op == GM_OP_LOGICAL) {
    require_truth_value(a);
    require_truth_value(b);
    return {term};
  }
  // These may raise an error for a complex number.
  if (!is_float(trace.type(term)) || op == GM_OP_MOD || op == GM_OP_REM) {
    require_real(a);
    require_real(b);
    return {term};
  }
  return {term, trace.either(trace.either(a.is_complex, b.is_complex),
                             turns_complex(op, a.term, b.term))};
}

Scalar Path::map(Mapper mapper, const char *name, Scalar x) {
  using Value = octave_base_value;
  static const std::set<Mapper> always_real = {
      Value::umap_tan,   Value::umap_atan,   Value::umap_sinh,
      Value::umap_cosh,  Value::umap_asinh,  Value::umap_expm1,
      Value::umap_cbrt,  Value::umap_erf,    Value::umap_erfc,
      Value::umap_erfcx, Value::umap_erfinv, Value::umap_erfcinv,
      Value::umap_gamma};
  const bool is_real_up_to_one = mapper == Value::umap_asin ||
                                 mapper == Value::umap_acos ||
                                 mapper == Value::umap_atanh;
  if (!is_float(trace.type(x.term)) ||
      !(is_real_up_to_one || always_real.count(mapper)))
    error("%s is not accelerated", name);
  return {trace.map(mapper, require_real(x)),
          is_real_up_to_one
              ? compare(GM_OP_GT, trace.apply(GM_OP_ABS, {x.term}), 1)
              : 0};
}

bool Path::decide(Scalar x) {
  Term condition = require_truth_value(x);
  if (trace.type(condition) != GM_LOGICAL)
    condition = compare(GM_OP_NE, condition, 0);
  const auto number =
      size_t(std::find(conditions.begin(), conditions.end(), condition) -
             conditions.begin());
  if (number == conditions.size())
    conditions.push_back(condition);
  if (number == decisions.size()) {
    if (++m_paths > max_paths)
      throw Untraceable{"it has over " + std::to_string(max_paths) +
                        " paths, or a loop whose length depends on the data"};
    decisions.push_back(true);
  }
  return decisions[number];
}

} // namespace gm
