// Computes a summary: the winner of each part of each slice, where a part is a
// fixed number of consecutive rows.  A block holds one or more teams, and each
// team takes one part.  A thread searches its share of the part's rows, and the
// team's first thread writes the winner.

#include "kernels/common/scanner.cuh"

namespace gm {
namespace {

template <class S, bool in_packs>
__global__ void __launch_bounds__(block_threads)
    summary_kernel(gm_summary summary, Team team) {
  await_earlier_kernels();
  const gm_view &in = summary.in, &out = summary.out;
  const Part part(team, gm_shape_of(&out), uint32_t(out.extent[GM_ROWS]));
  // Positions count from the part's start, so a slice may have any length.
  const ptrdiff_t first =
      summary.first + ptrdiff_t(part.number * summary.stride);
  const size_t low = gm_nearest_row(&in, first);
  const int last = int(gm_nearest_row(&in, first + summary.part - 1) - low);
  const S slice = S::of(summary.order, in, part.offset(in, low), last);

  const auto winner =
      team.reduce(in_packs ? slice.best_in_packs(team, 0, last + 1)
                           : slice.best_in(team, 0, last + 1));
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

template <class R> bool suits_packs(const gm_summary &summary) {
  return summary.in.stride[GM_ROWS] == 1 &&
         summary.part >= tuning::summary_min_packs * R::lanes &&
         summary.part <= R::Candidate::max_positions;
}

Team team_for_rows(const gm_summary &summary) {
  const size_t slices = summary.in.extent[GM_SLICES];
  if (is_wide(summary.in))
    return Team::at_most(
        slices > tuning::wide_summary_max_slices
            ? 1
            : std::min(summary.part / scan_rows, tuning::wide_summary_team));
  return team_for(summary.in,
                  std::max(summary.part / tuning::summary_rounds,
                           std::min(summary.part, tuning::summary_min_rows)));
}

} // namespace

cudaError_t launch_summary(const gm_summary &summary, cudaStream_t stream) {
  const gm_shape out = gm_shape_of(&summary.out);
  return with_scanner(summary.order.element_type, [&](auto scanner) {
    using S = decltype(scanner);
    const bool in_packs = suits_packs<typename S::R>(summary);
    const Team team = in_packs ? team_for_packs(summary.part / S::R::lanes, 1)
                               : team_for_rows(summary);
    return launch_early(
        in_packs ? summary_kernel<S, true> : summary_kernel<S, false>,
        Part::blocks(team, out, out.axis), 0, stream, summary, team);
  });
}

} // namespace gm
