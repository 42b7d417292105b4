// A stable sort of 32-bit values ("items") by 32-bit sort keys ("words"), on
// CUB's radix sort.  A longer key takes one sort for each of its words, lowest
// first, so that one instantiation of CUB's template serves every element type.

#pragma once

#include "kernels/common/entry.h"

namespace gm {

class Sorter {
public:
  // Takes memory from the arena for up to `count` items.
  Sorter(size_t count, gm_arena *arena);

  // The lists are double-buffered, so a sort can change both of these pointers.
  uint32_t *words() const { return word_lists[current]; }
  uint32_t *items() const { return item_lists[current]; }

  // Sorts the first `count` words and their items by the words' low `bits`
  // bits.
  cudaError_t sort(size_t count, int bits, cudaStream_t stream);

private:
  uint32_t *word_lists[2], *item_lists[2];
  int current = 0;
  void *scratch;
  size_t scratch_bytes = 0;
};

} // namespace gm
