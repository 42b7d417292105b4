// Radix selection, which finds the lowest keys of one long list without sorting
// it. shortlist.cu uses it to avoid most of the sorting when there is only one
// slice.

#pragma once

#include "kernels/common/entry.h"

namespace gm {

class Selector {
public:
  // Takes memory from the arena for up to `count` keys of `key_bytes` each.
  Selector(size_t count, size_t key_bytes, gm_arena *arena);

  // The list of keys, which the caller fills before calling `select`.
  template <class Key> Key *keys() const { return static_cast<Key *>(list); }

  // Writes the positions of the `wanted` lowest keys to `places`, in increasing
  // order of position.  Among equal keys the earliest are chosen.  Only the low
  // `bits` bits of a key may be set.
  template <class Key>
  cudaError_t select(uint32_t count, int bits, uint32_t wanted,
                     uint32_t *places, cudaStream_t stream) const;

private:
  void *list, *progress;
};

} // namespace gm
