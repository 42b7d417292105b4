// The overloads of the functions that repeat, join or list elements.  Each
// takes the usual forms of its call, and leaves the rest to Octave.

#pragma once

#include "octave/call.hh"

namespace gm {

Values cat(const Call &call);
Values horzcat(const Call &call);
Values vertcat(const Call &call);
Values find(const Call &call);

// Unlike the others, this also takes an ordinary array.  It returns an
// undefined value if Octave should compute the result.
octave_value repmat(const Values &arguments);

} // namespace gm
