// Octave's unary and binary operators for gpudata.  The same module implements
// the functions that Octave dispatches to a value's virtual methods, such as
// abs, double and any.

#pragma once

#include "octave/gpudata.hh"

// Octave's conversions that the graph has, with their operators.
#define GM_FOR_EACH_CONVERSION(X)                                              \
  X(double, GM_OP_DOUBLE)                                                      \
  X(single, GM_OP_SINGLE)                                                      \
  X(int8, GM_OP_INT8)                                                          \
  X(int16, GM_OP_INT16)                                                        \
  X(int32, GM_OP_INT32)                                                        \
  X(uint8, GM_OP_UINT8) X(uint16, GM_OP_UINT16) X(uint32, GM_OP_UINT32)

namespace gm {

// Installs the operators between gpudata, whose type id is `self`, and every
// type registered so far.
void install_operators(octave::type_info &types, int self);

// The operator of the graph, or GM_OPERATORS if there is none.  `*` is
// element-wise only for some operands.
gm_operator operator_for(octave_value::binary_op op,
                         const octave_value *operands);
gm_operator operator_for(octave_base_value::unary_mapper_t mapper);

// Octave gives an operator the bare values.
inline octave_value borrow(const octave_base_value &x) {
  return octave_value(const_cast<octave_base_value *>(&x), true);
}

} // namespace gm
