// The two ways to make a selection.  Each takes its work space from an arena,
// so with a null one it only counts.

#pragma once

#include "kernels/common/scanner.cuh"
#include "kernels/top_k/sorter.cuh"

namespace gm {

// Of parts of this many rows.  With one row to a part, it is the input itself.
inline gm_summary take_summary(const gm_selection &selection, size_t part,
                               gm_arena *arena) {
  const gm_grid &in = selection.in;
  return {selection.order, in,
          part == 1 ? in
                    : gm_take_rows(arena, selection.order.kind, in.shape,
                                   gm_ceil_div(in.shape.length, part)),
          0, part};
}

template <class Element>
__device__ void emit(const gm_selection &selection, ptrdiff_t place,
                     Element value, uint32_t row) {
  static_cast<Element *>(selection.out.values)[place] = value;
  if (selection.out.indices)
    selection.out.indices[place] = double(selection.skipped + row + 1);
}

class Tournament {
public:
  static bool suits(const gm_selection &selection);
  Tournament(const gm_selection &selection, gm_arena *arena);
  cudaError_t launch(cudaStream_t stream) const;

private:
  gm_selection selection;
  Team team;
  gm_summary summary;
};

class Shortlist {
public:
  Shortlist(const gm_selection &selection, gm_arena *arena);
  cudaError_t launch(cudaStream_t stream);

private:
  gm_selection selection;
  gm_summary summary;
  Sorter sorter;
  uint32_t *best_parts;
};

} // namespace gm
