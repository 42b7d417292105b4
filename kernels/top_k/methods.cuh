// The two methods of finding the top k on the device: Tournament
// (tournament.cu) and Shortlist (shortlist.cu).  Both start from a summary,
// which holds the winner of each part (a run of consecutive rows) of each
// slice.  Their constructors take the device memory that they need from an
// arena.

#pragma once

#include "kernels/common/scanner.cuh"
#include "kernels/top_k/selector.cuh"
#include "kernels/top_k/sorter.cuh"
#include "ops/top_k/top_k.h"

namespace gm {

// Allocates a summary with `part` rows to each part.  If `part` is 1, the input
// serves as its own summary.
inline gm_summary take_summary(const gm_top_k &top_k, size_t part,
                               gm_arena *arena) {
  const gm_view &in = top_k.in;
  return {top_k.order,
          in,
          part == 1 ? in
                    : gm_arena_alloc_winners(
                          arena, &in, gm_ceil_div(in.extent[GM_ROWS], part)),
          0,
          part,
          part,
          0,
          false};
}

template <class Element>
__device__ void emit(const gm_top_k &top_k, ptrdiff_t place, Element value,
                     uint32_t row) {
  static_cast<Element *>(top_k.out.data)[place] = value;
  if (top_k.out.indices)
    top_k.out.indices[place] = double(top_k.skipped + row + 1);
}

class Tournament {
public:
  static bool suits(const gm_top_k &top_k);
  Tournament(const gm_top_k &top_k, gm_arena *arena);
  cudaError_t launch(cudaStream_t stream) const;

private:
  gm_top_k top_k;
  Team team;
  gm_summary summary;
};

class Shortlist {
public:
  Shortlist(const gm_top_k &top_k, gm_arena *arena);
  cudaError_t launch(cudaStream_t stream);

private:
  gm_top_k top_k;
  gm_summary summary;
  bool selects;
  Selector selector;
  Sorter sorter;
  uint32_t *best_parts;
};

} // namespace gm
