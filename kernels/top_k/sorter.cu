// CUB's radix sort is slow to compile, so only this file instantiates it.

#include "kernels/top_k/sorter.cuh"

#define NVTX_DISABLE
#include <cub/device/device_radix_sort.cuh>

namespace gm {

Sorter::Sorter(size_t count, gm_arena *arena) {
  for (uint32_t **list :
       {word_lists, word_lists + 1, item_lists, item_lists + 1})
    *list = static_cast<uint32_t *>(
        gm_arena_alloc(arena, count * sizeof(uint32_t)));
  // Given null scratch memory, CUB only reports how much it needs.  The status
  // can be ignored: if this query fails, the real sort fails too.
  scratch = nullptr;
  (void)sort(count, 32, nullptr);
  scratch = gm_arena_alloc(arena, scratch_bytes);
}

cudaError_t Sorter::sort(size_t count, int bits, cudaStream_t stream) {
  cub::DoubleBuffer<uint32_t> words(word_lists[current], word_lists[!current]);
  cub::DoubleBuffer<uint32_t> items(item_lists[current], item_lists[!current]);
  // Clear any earlier error, such as a failed allocation, which CUB would
  // otherwise report as its own.
  (void)cudaGetLastError();
  const cudaError_t error = cub::DeviceRadixSort::SortPairs(
      scratch, scratch_bytes, words, items, uint32_t(count), 0, bits, stream);
  current ^= words.selector;
  return error;
}

} // namespace gm
