// Keeps the large host arrays of deleted gpudata for reuse.  A loop usually
// wants the same sizes again, and Linux takes longer to supply and clear fresh
// memory than most searches take to fill it.
//
// The pool never makes an allocation fail.  Linux may take back its pages at
// any time, and it keeps nothing if the address space is limited.

#pragma once

#include <octave/oct.h>

namespace gm {

// malloc reuses smaller blocks itself.
constexpr size_t min_pooled_bytes = 32 << 20;

// Discards the values of `array`, whose elements nothing else may use.
void add_to_pool(const octave_value &array);

// An array of this type and number of elements, with arbitrary values, or an
// undefined value if the pool has none.
octave_value take_from_pool(int type_id, size_t elements);

void empty_host_pool();

} // namespace gm
