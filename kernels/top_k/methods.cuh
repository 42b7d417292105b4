// The two methods of finding the top k.  Each takes its workspace from an arena
// as it is constructed.

#pragma once

#include "kernels/common/scanner.cuh"
#include "kernels/top_k/selector.cuh"
#include "kernels/top_k/sorter.cuh"
#include "ops/top_k/top_k.h"

namespace gm {

// Of parts of this many rows.  With one row to a part, it is the input itself.
inline gm_summary take_summary(const gm_top_k &top_k, size_t part,
                               gm_arena *arena) {
  const gm_view &in = top_k.in;
  return {top_k.order,
          in,
          part == 1 ? in
                    : gm_take_winners(arena, &in,
                                      gm_ceil_div(in.extent[GM_ROWS], part)),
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
