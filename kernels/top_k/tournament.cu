// Top-k in k rounds, for a small k or many slices.
//
// A block holds one or more teams, and a team takes one slice, which is split
// into parts.  The head of a part is its best element that has not been output
// yet, and each thread keeps a few heads in registers.  As in a multiway merge,
// each round outputs the best head, and reads only that part again to find its
// next head.

#include "kernels/top_k/methods.cuh"

namespace gm {
namespace {

template <class S>
__device__ typename S::Candidate best_of(Team team,
                                         const typename S::Rows &rows) {
  auto best = rows[0];
#pragma unroll
  for (int k = 1; k < scan_rows; k++)
    best.merge(rows[k]);
  return team.best_for_all(best);
}

template <class S>
__device__ void load_heads(typename S::Rows &heads, const gm_view &view,
                           gm_order order, Team team, Part part) {
  const S winners =
      S::of(order, view, part.offset(view, 0), int(view.extent[GM_ROWS]) - 1);
  winners.load(heads, team.lane(), team.size(), 0, winners.last);
  if (view.indices)
#pragma unroll
    for (auto &head : heads)
      head = {head.key(),
              uint32_t(view.indices[part.offset(view, head.position())]) - 1};
}

// Loads past the end repeat the last row, so a head may have copies.  They have
// the same position, so they are all replaced in the same round.
template <class S>
__global__ void __launch_bounds__(block_threads)
    tournament_kernel(gm_top_k top_k, gm_summary summary, Team team) {
  await_earlier_kernels();
  const Part part(team, gm_shape_of(&top_k.in), 1);
  const S slice = S::of(top_k.order, top_k.in, part.offset(top_k.in, 0),
                        int(top_k.in.extent[GM_ROWS]) - 1);
  typename S::Rows heads;
  load_heads<S>(heads, summary.out, top_k.order, team, part);

#pragma unroll 1
  for (uint32_t rank = 0; rank < top_k.out.extent[GM_ROWS]; rank++) {
    const auto winner = best_of<S>(team, heads);
    if (part.real && team.lane() == 0)
      emit(top_k, part.offset(top_k.out, rank), slice.element(winner),
           winner.position());

    auto successor = S::sentinel();
    if (summary.part > 1) {
      const int first = winner.position() & ~uint32_t(summary.part - 1);
      typename S::Rows part_rows;
      slice.load(part_rows, first + team.lane(), team.size(), first,
                 min(first + int(summary.part) - 1, slice.last));
#pragma unroll
      for (auto &candidate : part_rows)
        candidate = S::precedes(winner, candidate) ? candidate : S::sentinel();
      successor = best_of<S>(team, part_rows);
    }
#pragma unroll
    for (auto &head : heads)
      head = head.position() == winner.position() ? successor : head;
  }
}

constexpr size_t max_heads = block_threads * scan_rows;

// The number of rows in a part.  It is a power of two near the square root of
// the axis, so that a team that holds a head for each part can also load a
// whole part.
size_t part_for(size_t axis) {
  size_t part = 1;
  while (axis > tuning::tournament_direct_rows && 2 * part * part < axis)
    part *= 2;
  return part;
}

} // namespace

bool Tournament::suits(const gm_top_k &top_k) {
  const gm_shape shape = gm_shape_of(&top_k.in);
  return shape.axis <= max_heads * max_heads &&
         top_k.out.extent[GM_ROWS] <=
             std::min(tuning::tournament_min_rounds +
                          gm_slices(shape) /
                              tuning::tournament_slices_per_round,
                      tuning::tournament_max_rounds);
}

Tournament::Tournament(const gm_top_k &top_k, gm_arena *arena)
    : top_k(top_k),
      summary(take_summary(top_k, part_for(top_k.in.extent[GM_ROWS]), arena)) {
  team = Team::at_most((2 * summary.out.extent[GM_ROWS] - 1) / scan_rows);
}

cudaError_t Tournament::launch(cudaStream_t stream) const {
  if (summary.part > 1)
    GM_CUDA_TRY(launch_summary(summary, stream));
  return with_scanner(top_k.order.element_type, [&](auto scanner) {
    return gm::launch_early(tournament_kernel<decltype(scanner)>,
                            Part::blocks(team, gm_shape_of(&top_k.in), 1), 0,
                            stream, top_k, summary, team);
  });
}

} // namespace gm
