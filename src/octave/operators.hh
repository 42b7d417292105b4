// Octave's operators on a gpudata, and the functions that it passes to a
// value's own methods, such as abs, double and any.

#pragma once

#include "octave/gpudata.hh"

namespace gm {

// Between the type with this id and every type that Octave has so far.
void install_operators(octave::type_info &types, int self);

} // namespace gm
