// Lets zeros, rand and their relatives take "gpuArray", or "like" and a
// gpudata.  Any other call goes straight to Octave's function.

#pragma once

namespace gm {

void extend_constructors(bool is_on);

} // namespace gm
