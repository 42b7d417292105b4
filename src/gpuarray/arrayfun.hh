// Extends arrayfun as MATLAB does for a gpuArray: the arguments broadcast, and
// a pure function of scalars becomes one lazy expression.  The function is
// traced once for each path through its branches, and the conditions then
// select among the paths' results.  For any other function, or if any element
// needs what the trace lacks, Octave's arrayfun computes every element.

#pragma once

namespace gm {

void extend_arrayfun(bool is_on);

} // namespace gm
