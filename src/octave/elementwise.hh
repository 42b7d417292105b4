// Applies an element-wise function to operands that include a gpudata.  A large
// operation becomes a lazy node of the graph, and Octave computes the rest.

#pragma once

#include <functional>

#include "octave/gpudata.hh"

namespace gm {

// Whether `x` is a gpudata or could be wrapped as one.
inline bool is_operand(const octave_value &x) {
  return Gpudata::in(x) || is_full_array(x);
}

// The node for a value that passes is_operand.  A lazy result may hold it
// indefinitely.
Node node_of(const octave_value &x);

// The same, but a scalar becomes a constant.
Node operand_of(const octave_value &x);

// Octave's own implementation of an operator, applied to ordinary arrays.
using Stock = std::function<octave_value(const octave_value *operands)>;

// Returns a lazy result if the operation is large and a backend supports it.
// Otherwise `stock` computes the result or raises Octave's own error.
octave_value elementwise(gm_operator op, const octave_value *operands,
                         const Stock &stock);

} // namespace gm
