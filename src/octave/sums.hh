// The overloads of the builtins that add, multiply or count the elements of an
// array.  Each takes the usual forms of its call, and leaves the rest to
// Octave.

#pragma once

#include "octave/call.hh"

namespace gm {

Values sum(const Call &call);
Values sumsq(const Call &call);
Values prod(const Call &call);
Values cumsum(const Call &call);
Values dot(const Call &call);
Values norm(const Call &call);
Values nnz(const Call &call);

} // namespace gm
