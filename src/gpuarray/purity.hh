// Decides from its syntax tree whether a function is pure: whether its results
// depend only on its arguments, and it does nothing but return them or raise an
// error.  Only such a function may be traced, since tracing calls it once for
// each path and not once for each element.

#pragma once

#include <octave/oct.h>

namespace gm {

// Throws Untraceable unless each function handle in the values is known to be
// pure, along with all that it calls.
void require_pure(const octave_value_list &values);

} // namespace gm
