#include "gpuarray/trace.hh"

#include <cstring>

#include "octave/elementwise.hh"

extern "C" {
#include "graph/checks.h"
#include "graph/elementwise.h"
#include "graph/scheduler.h"
}

namespace gm {
namespace {

constexpr size_t max_terms = 50000;

// The limit on the recursion of `select`.
constexpr unsigned max_depth = 256;

// Unlike GM_OP_MERGE, this takes logicals too.
constexpr gm_operator selection = GM_OP_ASSIGN_WHERE;

} // namespace

Term Trace::add(Entry entry) {
  uint64_t bits;
  std::memcpy(&bits, &entry.value, sizeof bits);
  const auto [found, is_new] = m_terms.try_emplace(
      {entry.form, entry.type, entry.code, entry.operands, bits},
      Term(m_entries.size()));
  if (is_new) {
    if (m_entries.size() > max_terms)
      throw Untraceable{"it has over " + std::to_string(max_terms) +
                        " operations"};
    for (const Term operand : entry.operands)
      entry.varies |= m_entries[operand].varies;
    m_entries.push_back(entry);
  }
  return found->second;
}

Term Trace::input(const octave_value &array) {
  const dim_vector dims = array.dims();
  uint64_t varies = 0;
  for (size_t dim = 0; dim < gm_min(dims.ndims(), m_extents.size()); dim++)
    if (dims(int(dim)) != 1) {
      varies |= uint64_t{1} << dim;
      m_extents[dim] = double(dims(int(dim)));
    }
  m_inputs.push_back(array);
  return add({Form::input,
              type_of(array).part_class,
              m_inputs.size() - 1,
              {},
              0,
              varies});
}

Term Trace::constant(gm_class type, double value) {
  return add({Form::constant, type, 0, {}, value, 0});
}

const double *Trace::value(Term term) const {
  const Entry &entry = m_entries[term];
  return entry.form == Form::constant ? &entry.value : nullptr;
}

Term Trace::apply(gm_operator op, Terms operands) {
  gm_array_type types[GM_MAX_OPERANDS];
  for (size_t k = 0; k < GM_MAX_OPERANDS; k++)
    types[k] = {type(operands[k]), false};
  const gm_class result = gm_result_class(op, types);
  return result == GM_CLASSES
             ? 0
             : add({Form::operation, result, op, operands, 0, 0});
}

Term Trace::map(Mapper mapper, Term operand) {
  return add({Form::mapper, type(operand), mapper, {operand}, 0, 0});
}

Term Trace::either(Term a, Term b) {
  return !a || a == b ? b : !b ? a : apply(GM_OP_OR, {a, b});
}

double Trace::elements(uint64_t varies) const {
  double product = 1;
  for (size_t dim = 0; varies != 0; dim++, varies >>= 1)
    product *= varies & 1 ? m_extents[dim] : 1;
  return product;
}

bool Trace::can_share_operation(Term condition, Term yes, Term no) const {
  const Entry &a = m_entries[yes], &b = m_entries[no];
  const uint64_t varies = a.varies | b.varies;
  if (a.form != Form::operation || b.form != a.form || a.code != b.code)
    return false;
  // A library function is cheap as long as the scheduler can hoist it.
  if (gm_calls_library(gm_operator(a.code), {a.type, false}) &&
      elements(varies | m_entries[condition].varies) >=
          GM_MANY_REPEATS * elements(varies))
    return false;
  return std::equal(a.operands.begin(), a.operands.end(), b.operands.begin(),
                    [this](Term x, Term y) { return type(x) == type(y); });
}

// The statements after an `if` are traced once for each of its branches.  So
// that they are computed only once, select (c, f (x), f (y)) becomes
// f (select (c, x, y)).  That stops at the terms from before the branch.
Term Trace::select(Term condition, Term yes, Term no,
                   const Predicate &is_earlier, unsigned depth) {
  if (yes == no)
    return yes;
  const Terms key = {condition, yes, no};
  if (const auto found = m_selections.find(key); found != m_selections.end())
    return found->second;
  if (depth == max_depth || is_earlier(yes) || is_earlier(no) ||
      !can_share_operation(condition, yes, no))
    return apply(selection, key);
  const Entry a = m_entries[yes], b = m_entries[no];
  Terms operands;
  for (size_t k = 0; k < GM_MAX_OPERANDS; k++)
    operands[k] =
        select(condition, a.operands[k], b.operands[k], is_earlier, depth + 1);
  return m_selections[key] = apply(gm_operator(a.code), operands);
}

bool Trace::has_true(Term term) const {
  if (value(term))
    return *value(term) != 0;
  bool found = false;
  gm_require(gm_has_true(session, nodes_of({term})[0].get(), &found));
  return found;
}

Node Trace::make_node(const Entry &entry,
                      const std::vector<Node> &nodes) const {
  gm_node *operands[GM_MAX_OPERANDS];
  for (size_t k = 0; k < GM_MAX_OPERANDS; k++)
    operands[k] = nodes[entry.operands[k]].get();
  switch (entry.form) {
  case Form::input:
    return node_of(m_inputs[entry.code]);
  case Form::constant:
    return new_node(gm_new_constant, entry.type, entry.value, 0);
  case Form::operation:
    return new_node(gm_real_elementwise, session, gm_operator(entry.code),
                    operands);
  default:
    return node_of(
        wrap(wrap(Node(gm_retain(operands[0]))).map(Mapper(entry.code)))
            .real());
  }
}

std::vector<Node> Trace::nodes_of(const std::vector<Term> &terms) const {
  std::vector<size_t> uses(m_entries.size());
  for (const Term term : terms)
    uses[term]++;
  for (Term term = Term(m_entries.size()); --term > 0;)
    for (const Term operand : m_entries[term].operands)
      uses[operand] += uses[term] > 0;

  // A node is let go after its last use, in case the scheduler has stored it.
  std::vector<Node> nodes(m_entries.size());
  for (Term term = 1; term < m_entries.size(); term++)
    if (uses[term] > 0) {
      nodes[term] = make_node(m_entries[term], nodes);
      for (const Term operand : m_entries[term].operands)
        if (--uses[operand] == 0)
          nodes[operand].reset();
    }
  std::vector<Node> results;
  for (const Term term : terms)
    results.emplace_back(gm_retain(nodes[term].get()));
  return results;
}

} // namespace gm
