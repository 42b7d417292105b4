// Moving minima in any layout.  long_columns.cu is faster where it applies.
//
// A block holds one or more teams.  Each team computes one part, which is a
// range of consecutive outputs of one slice, and each thread `scan_rows` of
// those outputs.

#include "kernels/scan/parts.cuh"

namespace gm {
namespace {

// Neighbouring parts read the same rows.  Very wide rows would leave the cache
// before they were read again, so this renumbers the blocks to run a few parts
// of the same slices one after another.
__device__ uint32_t block_for_reuse(const gm_scan &scan) {
  constexpr uint32_t parts = tuning::moving_parts_in_turn;
  const uint32_t across = scan.out.extent[GM_SLICES] / block_threads;
  if (across < tuning::moving_wide_blocks)
    return blockIdx.x;
  const uint32_t own = blockIdx.x % (across * parts), first = blockIdx.x - own;
  return gridDim.x - first < across * parts
             ? blockIdx.x
             : first + own % parts * across + own / parts;
}

// The windows of a part start in one range of rows and end in another.  A
// window's winner is the best of a backward scan of the first range, the rows
// between the ranges, and a forward scan of the second range.
template <class S, bool linear>
__global__ void __launch_bounds__(block_threads,
                                  tuning::moving_blocks<typename S::Key>)
    moving_kernel(gm_scan scan, Team team, uint32_t parts) {
  await_earlier_kernels();
  const Part part(team, gm_shape_of(&scan.out), parts, block_for_reuse(scan));
  const S slice = slice_of<S>(scan, part);
  const int width = int(scan.width);
  const int rows = team.size() * scan_rows;
  const int first = int(scan.first) + part.number * rows;
  const int own = team.lane() * scan_rows;

  auto shared = slice.best_in(team, first + int(scan.middle_parts + 1) * rows,
                              first + width - 1);
  typename S::Rows starts, ends;
  slice.load(starts, first + own);
  slice.load(ends, first + own + max(width - 1, scan_rows));
  if (width > scan_rows) {
    shared = team.best_for_all(shared);
    if (scan.middle_parts > 0)
      shared.merge(middle(scan, slice, part, part.number));
    S::template sweep<true>(team, starts, shared);
    S::template sweep<false>(team, ends, S::Candidate::none());
#pragma unroll
    for (int k = 0; k < scan_rows; k++)
      starts[k].offer(ends[k]);
  } else {
    // Each window lies within the rows that this thread has loaded, so the
    // thread searches it directly.
#pragma unroll
    for (int k = 0; k < scan_rows; k++)
#pragma unroll
      for (int next = k + 1; next < k + scan_rows; next++)
        if (next - k < width)
          starts[k].offer(next < scan_rows ? starts[next]
                                           : ends[next - scan_rows]);
  }
  const int row = part.number * rows + own;
  slice.template store<linear>(
      scan, is_wide(scan.in), starts, int(part.offset(scan.out, row)),
      part.real ? int(scan.out.extent[GM_ROWS]) - row : 0);
}

} // namespace

// Each thread of a team takes `scan_rows` rows.
size_t moving_part_rows(const gm_scan &scan) {
  return std::min<size_t>(team_for(scan.in, scan.width - 1).size() * scan_rows,
                          scan.width);
}

cudaError_t launch_moving(const gm_scan &scan, cudaStream_t stream) {
  const gm_shape out = gm_shape_of(&scan.out);
  const Team team = team_for(scan.in, scan.part);
  const size_t parts =
      gm_ceil_div(out.axis, std::max<size_t>(scan.part, scan_rows));
  return with_scanner(scan.order.element_type, [&](auto scanner) {
    using S = decltype(scanner);
    return launch_early(
        scan.linear ? moving_kernel<S, true> : moving_kernel<S, false>,
        Part::blocks(team, out, parts), 0, stream, scan, team, uint32_t(parts));
  });
}

} // namespace gm
