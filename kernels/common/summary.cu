// The winner of each part of each slice.

#include "kernels/common/scanner.cuh"

namespace gm {
namespace {

template <class S>
__global__ void __launch_bounds__(block_threads)
    summary_kernel(gm_summary summary, Team team) {
  const gm_view &in = summary.in, &out = summary.out;
  const Part part(team, gm_shape_of(&out), uint32_t(out.extent[GM_ROWS]));
  // Positions count from the part's start, so a slice may have any length.
  const ptrdiff_t first = summary.first + ptrdiff_t(part.number * summary.step);
  const size_t low = gm_nearest_row(&in, first);
  const int last = int(gm_nearest_row(&in, first + summary.part - 1) - low);
  const S slice = S::of(summary.order, in, part.offset(in, low), last);

  const auto winner = team.best(slice.best_in(team, 0, last + 1));
  if (part.real && team.lane() == 0) {
    const size_t row = low + winner.position();
    const ptrdiff_t place = part.offset(out, part.number);
    static_cast<typename S::Element *>(out.data)[place] = slice.element(winner);
    if (summary.linear && summary.is_interim)
      reinterpret_cast<uint32_t *>(out.indices)[place] =
          offset_in_tile(summary, part.offset(in, row));
    else if (summary.linear)
      out.indices[place] =
          summary.linear + offset_in_tile(summary, part.offset(in, row));
    else if (out.indices)
      out.indices[place] =
          in.indices ? in.indices[part.offset(in, row)] : double(row + 1);
  }
}

} // namespace

cudaError_t launch_summary(const gm_summary &summary, cudaStream_t stream) {
  const Team team = team_for(
      summary.in, std::max(summary.part / tuning::summary_rounds,
                           std::min(summary.part, tuning::summary_min_rows)));
  const gm_shape out = gm_shape_of(&summary.out);
  return with_scanner(summary.order.kind, [&](auto scanner) {
    return launch(summary_kernel<decltype(scanner)>,
                  Part::blocks(team, out, out.length), 0, stream, summary,
                  team);
  });
}

} // namespace gm
