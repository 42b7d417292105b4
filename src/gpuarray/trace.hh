// A trace records the scalar operations of a function as a graph of terms, in
// which equal terms are shared.  Nothing is computed until the terms that are
// needed become nodes over the function's arrays.

#pragma once

#include <array>
#include <functional>
#include <map>

#include "octave/gpudata.hh"

namespace gm {

// Thrown to leave a function to Octave.  The profile shows the reason.
struct Untraceable {
  std::string reason;
};

// The number of a term, which is higher than those of its operands.  0 means no
// term.
using Term = uint32_t;
using Terms = std::array<Term, GM_MAX_OPERANDS>;
using Mapper = octave_base_value::unary_mapper_t;

inline bool is_float(gm_class type) {
  return type <= GM_SINGLE;
}

// Whether `x` is real, and of a class that the graph computes with.
inline bool is_traceable(const octave_value &x) {
  return is_full_array(x) && !x.iscomplex() &&
         type_of(x).part_class <= GM_LOGICAL;
}

class Trace {
public:
  // `array` is a gpudata that is traceable.
  Term input(const octave_value &array);
  Term constant(gm_class type, double value);

  // Returns 0 if the graph lacks the operator for these classes.  A result that
  // would be complex is unspecified.
  Term apply(gm_operator op, Terms operands);

  // For a mapper that the graph lacks, which Octave applies to the whole array.
  // Only the real part of the result is kept.
  Term map(Mapper mapper, Term operand);

  // `yes` where `condition` holds, and `no` elsewhere.  They have one class.
  // `is_earlier` tells the terms that were computed before the branch.
  using Predicate = std::function<bool(Term)>;
  Term select(Term condition, Term yes, Term no, const Predicate &is_earlier,
              unsigned depth = 0);

  // The OR of two logical terms, either of which may be 0.
  Term either(Term a, Term b);

  gm_class type(Term term) const { return m_entries[term].type; }
  // Null unless the term is a constant.
  const double *value(Term term) const;

  // Whether the term is nonzero for any element.  This takes a pass.
  bool has_true(Term term) const;

  std::vector<Node> nodes_of(const std::vector<Term> &terms) const;

private:
  enum class Form { input, constant, operation, mapper };
  struct Entry {
    Form form;
    gm_class type;
    size_t code; // an operator, a mapper, or the number of an input
    Terms operands;
    double value;
    uint64_t varies; // a bit for each dimension that it changes along
  };
  using Key = std::tuple<Form, gm_class, size_t, Terms, uint64_t>;

  std::vector<Entry> m_entries{1};
  std::map<Key, Term> m_terms;
  std::map<Terms, Term> m_selections;
  std::vector<octave_value> m_inputs;
  std::array<double, 64> m_extents{};

  Term add(Entry entry);
  double elements(uint64_t varies) const;
  bool can_share_operation(Term condition, Term yes, Term no) const;
  Node make_node(const Entry &entry, const std::vector<Node> &nodes) const;
};

} // namespace gm
