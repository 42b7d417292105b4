// The profile, which charges each task and copy to the line of the user's code
// that caused it.  While it is off, nothing here runs.

#pragma once

#include <octave/oct.h>

namespace gm {

// Starting discards what was recorded before.
void start_profile();
void stop_profile();

// Charges the running line with work that Octave did in the package's place.
void record_fallback(const std::string &cause, double seconds);

// A struct array with an element for each line, the costliest first.
octave_map profile_rows();

// Names the operator that is running while this object exists.  Octave's call
// stack has only functions.
class RunningOperator {
public:
  explicit RunningOperator(octave_value::binary_op op) : m_outer(s_running) {
    s_running = op;
  }
  ~RunningOperator() { s_running = m_outer; }
  static octave_value::binary_op current() { return s_running; }

private:
  static inline octave_value::binary_op s_running =
      octave_value::unknown_binary_op;
  const octave_value::binary_op m_outer;
};

} // namespace gm
