// Choosing between the graph and Octave for an element-wise function.

#pragma once

#include <functional>

#include "octave/gpudata.hh"

namespace gm {

// Whether it is a gpudata or could be one.
inline bool is_operand(const octave_value &x) {
  return Gpudata::in(x) || is_full_array(x);
}

// The node of such a value, which a lazy result may go on holding.
Node operand_of(const octave_value &x);

// Octave's own function, of as many ordinary operands as the operator takes.
using Stock = std::function<octave_value(const octave_value *operands)>;

// A lazy result if the operation is large and a backend has it.  Otherwise
// Octave computes it, or raises its own error.
octave_value elementwise(gm_operator op, const octave_value *operands,
                         const Stock &stock);

} // namespace gm
