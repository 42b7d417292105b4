// Overloads of the builtins, such as min, that would otherwise ask a gpudata
// for its values and so download it.  When no argument is a gpudata, each calls
// the original at once.

#pragma once

#include <octave/oct.h>

namespace gm {

void install_overloads(octave::interpreter &interpreter);

} // namespace gm
