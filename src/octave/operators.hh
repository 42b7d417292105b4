// Octave's unary and binary operators for gpudata.  The same module implements
// the functions that Octave dispatches to a value's virtual methods, such as
// abs, double and any.

#pragma once

#include "octave/gpudata.hh"

namespace gm {

// Installs the operators between gpudata, whose type id is `self`, and every
// type registered so far.
void install_operators(octave::type_info &types, int self);

} // namespace gm
