// Redirects one of Octave's builtins to a function of ours.  The builtin is
// patched in place rather than replaced.  It then keeps its help, and handles
// made earlier still equal @min, which accumarray relies on.

#pragma once

#include <utility>

#include <octave/oct.h>

#include <octave/interpreter.h>
#include <octave/ov-builtin.h>

namespace gm {

// Redirections of one builtin must end in the reverse of the order in which
// they began.
class Redirection {
public:
  // Every name of the builtin is redirected, as inf is along with Inf.
  void begin(const char *name, octave_builtin::fcn to) {
    m_builtin =
        &dynamic_cast<octave_builtin &>(*octave::interpreter::the_interpreter()
                                             ->get_symbol_table()
                                             .find_built_in_function(name)
                                             .function_value());
    m_function = std::exchange(Access::function_of(*m_builtin), to);
  }

  void end() { Access::function_of(*m_builtin) = m_function; }

  // A builtin has a function or else a method.
  octave_value_list original(const octave_value_list &x, int outputs) const {
    return m_function
               ? m_function(x, outputs)
               : m_builtin->method()(*octave::interpreter::the_interpreter(), x,
                                     outputs);
  }

private:
  struct Access : octave_builtin {
    static fcn &function_of(octave_builtin &builtin) {
      return builtin.*&Access::m_fcn;
    }
  };

  octave_builtin *m_builtin = nullptr;
  octave_builtin::fcn m_function = nullptr;
};

} // namespace gm
