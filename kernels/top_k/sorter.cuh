// A stable sort of 32-bit items by 32-bit words.  Longer keys take one sort for
// each word, the lowest first, so that one instance of CUB's serves them all.

#pragma once

#include "kernels/common/entry.h"

namespace gm {

class Sorter {
public:
  // For up to `count` items.
  Sorter(size_t count, gm_arena *arena);

  // Both move with each sort.
  uint32_t *words() const { return word_lists[current]; }
  uint32_t *items() const { return item_lists[current]; }

  // By the low `bits` of the words.
  cudaError_t sort(size_t count, int bits, cudaStream_t stream);

private:
  uint32_t *word_lists[2], *item_lists[2];
  int current = 0;
  void *scratch;
  size_t scratch_bytes = 0;
};

} // namespace gm
