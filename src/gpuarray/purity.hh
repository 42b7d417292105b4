// Tracing calls a function once for each path and not once for each element.
// That gives the same results only if the function is pure: its results depend
// on its arguments alone, and it does nothing but return them or raise an
// error.

#pragma once

#include <map>

#include <octave/oct.h>

namespace gm {

// Reads the syntax tree of every function that the handles among some values
// can reach.  While the object exists, a call by name of any function that is
// not known to be pure raises an error.  So such a call does no harm on a path
// that no element takes.
class PurityGuard {
public:
  // Throws Untraceable for whatever it cannot guard against, such as a global.
  explicit PurityGuard(const octave_value_list &values);
  ~PurityGuard();
  PurityGuard(const PurityGuard &) = delete;

  // Whether any of the code has a loop other than `for`.
  bool has_while() const { return m_has_while; }

private:
  bool m_has_while;
  // The command-line function, if any, that each guarded name had before.
  std::map<std::string, octave_value> m_replaced;
};

} // namespace gm
