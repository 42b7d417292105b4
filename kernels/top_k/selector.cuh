// Radix selection: the lowest keys of one long list, without sorting it.

#pragma once

#include "kernels/common/entry.h"

namespace gm {

class Selector {
public:
  // For up to `count` keys of that size.
  Selector(size_t count, size_t key_bytes, gm_arena *arena);

  // For the caller to fill.
  template <class Key> Key *keys() const { return static_cast<Key *>(list); }

  // The places of the `wanted` lowest keys, rising.  A tie goes to the first.
  // A key has no bits but its lowest `bits`.
  template <class Key>
  cudaError_t select(uint32_t count, int bits, uint32_t wanted,
                     uint32_t *places, cudaStream_t stream) const;

private:
  void *list, *progress;
};

} // namespace gm
