// A path is one run of a traced function: the decisions that it took at its
// branches, and the operations between them.  The trace computes in real
// numbers and raises no errors.  So a path also collects a hazard, which is a
// term that is true of each element for which Octave would do otherwise.

#pragma once

#include <set>

#include "gpuarray/trace.hh"

namespace gm {

// A scalar of the function.  Where `is_complex` holds, Octave's value is complex
// and the term's is wrong.  That matters only if the value is used.
struct Scalar {
  Term term = 0, is_complex = 0;
};

class Path {
public:
  // The path starts with the `first` decisions, and any further one is true.  `paths`
  // counts those of the whole trace.
  Path(Trace &whole, std::vector<bool> first, size_t &paths)
      : trace(whole), decisions(std::move(first)), m_paths(paths) {}

  // These two raise an error if the graph lacks the operation.
  Scalar apply(gm_operator op, Scalar a, Scalar b = {});
  Scalar map(Mapper mapper, const char *name, Scalar x);

  // Whether the path takes `x` to be true.
  bool decide(Scalar x);

  // Adds to the hazard that `x` must be real, and returns its term.
  Term require_real(Scalar x);

  Trace &trace;
  std::vector<bool> decisions;
  std::vector<Term> conditions; // one for each decision that has been reached
  Term hazard = 0;

private:
  size_t &m_paths;
  std::set<Term> m_hazards;

  void add_hazard(Term term);
  Term require_truth_value(Scalar x);
  Term compare(gm_operator op, Term x, double number);
  Term turns_complex(gm_operator op, Term a, Term b);
};

} // namespace gm
