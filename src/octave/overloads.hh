// Overloads of the builtins, such as min, that would otherwise ask a gpudata
// for its values and so download it.  When no argument is a gpudata, each calls
// the original at once.

#pragma once

#include "octave/call.hh"

namespace gm {

// Adds the gpudata type to Octave, with its operators and overloads.  They
// patch functions that every script calls, so this waits until it is first
// needed.
void install_type();

// The function that a call would reach if no class had a method of this name.
octave_value function_on_path(const char *name);

// Overloads a function that is no builtin, such as an M-file.  A function on
// the path hides any builtin, so this becomes a method of every array class.
void install_method(const char *name, Values (*function)(const Values &, int));

} // namespace gm
