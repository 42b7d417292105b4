// A tracer is the Octave value that stands for an element while a function is
// traced.  It has a class but no number, and its operators add to the current
// path.  Whatever asks for the number raises an error, which ends that path.

#pragma once

#include "gpuarray/path.hh"
#include "octave/redirection.hh"

namespace gm {

// While this object exists, tracers add to `path`, and the builtins such as min
// accept them.  Tracers must not be used afterwards.
class Tracing {
public:
  Tracing();
  ~Tracing();
  Tracing(const Tracing &) = delete;

  // Calls the function.  Throws an execution_exception if that fails, or does
  // not return a real scalar for each output.
  std::vector<Term> run(Path &path, const octave_value &function,
                        const octave_value_list &arguments, int outputs) const;

  octave_value tracer(const Trace &trace, Term term) const;

private:
  bool m_debug_on_error;
};

} // namespace gm
