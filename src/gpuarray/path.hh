// A path is one run of a traced function: the decisions that it took at its
// branches, and the operations between them.  The trace computes in real
// numbers and raises no errors.  So a path also collects a hazard, which is a
// term that is true of each element for which Octave would do otherwise.

#pragma once

#include <set>

#include "gpuarray/trace.hh"

namespace gm {

// A scalar of the function.  Where `is_complex` holds, Octave's value is
// complex and the term's is wrong.  That matters only if the value is used.
struct Scalar {
  Term term = 0, is_complex = 0;
};

// What the paths of one function share.
struct Exploration {
  Trace trace;
  size_t paths = 1;
  // A `while` loop may never end on a path that no element takes.  So if the
  // function has one, a pass at each branch finds the ways that are taken.
  bool checks_branches = false;
};

class Path {
public:
  // The path starts with the `first` decisions.  Any further one is true,
  // unless the branch is checked and no element goes that way.
  Path(Exploration &exploration, std::vector<bool> first)
      : trace(exploration.trace), decisions(std::move(first)),
        m_exploration(exploration) {}

  // These two raise an error if the graph lacks the operation.
  Scalar apply(gm_operator op, Scalar a, Scalar b = {});
  Scalar map(Mapper mapper, const char *name, Scalar x);

  // Whether the path takes `x` to be true.
  bool decide(Scalar x);

  // Adds to the hazard that `x` must be real, and returns its term.
  Term require_real(Scalar x);

  // Whether some element may take the first `count` decisions.
  bool may_be_taken(size_t count);

  // Whether the path computed the term before decision `number`.
  bool is_before(Term term, size_t number) const;

  Trace &trace;
  std::vector<bool> decisions;
  std::vector<Term> conditions; // one for each decision that has been reached
  Term hazard = 0;

private:
  Exploration &m_exploration;
  std::map<Term, size_t> m_decisions_before;
  std::set<Term> m_hazards;

  Term record(Term term);
  void add_hazard(Term term);
  Term require_truth_value(Scalar x);
  Term compare(gm_operator op, Term x, double number);
  Term turns_complex(gm_operator op, Term a, Term b);
};

} // namespace gm
