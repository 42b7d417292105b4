// Matrix products with a gpudata operand, and the CPU backend's access to the
// BLAS that Octave is linked with.

#pragma once

#include "octave/gpudata.hh"

namespace gm {

// What Octave does to a factor first, as in A' * B.
enum class Turn { none, transpose, hermitian };

// Returns an undefined value if Octave should compute the product.
octave_value multiply(const octave_value &a, Turn turn_a, const octave_value &b,
                      Turn turn_b);

void multiply_by_host_blas(const gm_matmul *matmul);

} // namespace gm
