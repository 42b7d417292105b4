// Overloads of the functions that would otherwise ask a gpudata for its values,
// and so gather it.  With ordinary arguments each calls the original at once.

#pragma once

#include <octave/oct.h>

namespace gm {

void install_overloads(octave::interpreter &interpreter);

} // namespace gm
