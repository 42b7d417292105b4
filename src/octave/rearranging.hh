// The overloads of the functions that repeat, join or list elements.  Each
// takes the usual forms of its call, and leaves the rest to Octave.

#pragma once

#include "octave/call.hh"

namespace gm {

// The count along each dimension, as zeros and repmat take them.  It is empty
// unless the arguments are plainly whole numbers from 1, or one row of them.
std::vector<size_t> counts_of(const Values &arguments);

Values cat(const Call &call);
Values horzcat(const Call &call);
Values vertcat(const Call &call);
Values find(const Call &call);

// Unlike the others, this also takes an ordinary array.  It returns an
// undefined value if Octave should compute the result.
octave_value repmat(const Values &arguments);

} // namespace gm
