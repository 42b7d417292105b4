// A trace records the scalar operations of a function as a graph of terms, in
// which equal terms are shared.  Nothing is computed until the terms that are
// needed become nodes over the function's arrays.

#pragma once

#include <array>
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

class Trace {
public:
  // `array` is a real gpudata of a class that the graph computes with.
  Term input(const octave_value &array);
  Term constant(gm_class type, double value);
  Term truth(bool value) { return constant(GM_LOGICAL, value); }

  // Returns 0 if the graph lacks the operator for these classes.  A result that
  // would be complex is unspecified.
  Term apply(gm_operator op, Terms operands);

  // For a mapper that the graph lacks, which Octave applies to the whole array.
  // Only the real part of the result is kept.
  Term map(Mapper mapper, Term operand);

  // `yes` where `condition` holds, and `no` elsewhere.  They have one class.
  Term select(Term condition, Term yes, Term no);

  // The OR of two logical terms, either of which may be 0.
  Term either(Term a, Term b);

  gm_class type(Term term) const { return m_entries[term].type; }
  // Null unless the term is a constant.
  const double *value(Term term) const;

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
  Term select(Term condition, Term yes, Term no, unsigned depth);
  Node node_of(const Entry &entry, const std::vector<Node> &nodes) const;
};

} // namespace gm
