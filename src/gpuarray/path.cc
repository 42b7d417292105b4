#include "gpuarray/path.hh"

namespace gm {
namespace {

constexpr size_t max_paths = 1024, max_checked_paths = 64;

// Octave takes only an exponent that fits an int as whole.
constexpr double max_whole_exponent = 0x1p30;

// sqrt, and the functions of the math library.
bool needs_floats(gm_operator op) {
  return op >= GM_OP_SQRT && op <= GM_OP_COS;
}

} // namespace

Term Path::record(Term term) {
  m_decisions_before.try_emplace(term, conditions.size());
  return term;
}

bool Path::is_before(Term term, size_t number) const {
  const auto found = m_decisions_before.find(term);
  return found != m_decisions_before.end() && found->second <= number;
}

void Path::add_hazard(Term term) {
  if (term && m_hazards.insert(term).second)
    hazard = record(trace.either(hazard, term));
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
  const Term term = record(trace.apply(op, {a.term, b.term}));
  // Octave's versions differ in what sqrt and the like do with integers.
  if (!term || (gm_is_integer(trace.type(a.term)) && needs_floats(op)))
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
  return {term, record(trace.either(trace.either(a.is_complex, b.is_complex),
                                    turns_complex(op, a.term, b.term)))};
}

Scalar Path::map(Mapper mapper, const char *name, Scalar x) {
  using Value = octave_base_value;
  // The range of arguments for which each is real.
  static const std::pair all = {-HUGE_VAL, HUGE_VAL}, unit = {-1.0, 1.0};
  static const std::map<Mapper, std::pair<double, double>> domains = {
      {Value::umap_tan, all},    {Value::umap_atan, all},
      {Value::umap_sinh, all},   {Value::umap_cosh, all},
      {Value::umap_asinh, all},  {Value::umap_expm1, all},
      {Value::umap_cbrt, all},   {Value::umap_erf, all},
      {Value::umap_erfc, all},   {Value::umap_erfcx, all},
      {Value::umap_erfinv, all}, {Value::umap_erfcinv, all},
      {Value::umap_gamma, all},  {Value::umap_lgamma, {0, HUGE_VAL}},
      {Value::umap_asin, unit},  {Value::umap_acos, unit},
      {Value::umap_atanh, unit}, {Value::umap_acosh, {1, HUGE_VAL}}};
  const auto found = domains.find(mapper);
  if (!is_float(trace.type(x.term)) || found == domains.end())
    error("%s is not accelerated", name);
  const auto [low, high] = found->second;
  return {trace.map(mapper, require_real(x)),
          trace.either(std::isinf(low) ? 0 : compare(GM_OP_LT, x.term, low),
                       std::isinf(high) ? 0 : compare(GM_OP_GT, x.term, high))};
}

bool Path::may_be_taken(size_t count) {
  if (!m_exploration.checks_branches)
    return true;
  Term strays = 0;
  for (size_t k = 0; k < count; k++)
    strays = trace.either(strays, decisions[k]
                                      ? trace.apply(GM_OP_NOT, {conditions[k]})
                                      : conditions[k]);
  return trace.has_true(trace.apply(GM_OP_NOT, {strays}));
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
    const size_t limit =
        m_exploration.checks_branches ? max_checked_paths : max_paths;
    if (++m_exploration.paths > limit)
      throw Untraceable{"it has over " + std::to_string(limit) +
                        " paths, or a loop whose length depends on the data"};
    decisions.push_back(true);
    decisions.back() = may_be_taken(decisions.size());
  }
  return decisions[number];
}

} // namespace gm
