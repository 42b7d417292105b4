// Running and moving minima.  ops/tiers.h says how a scan is cut into parts.

#include "kernels/scan/scan.h"

#include "kernels/common/scanner.cuh"

namespace gm {
namespace {

template <class S> __device__ S slice_of(const gm_scan &scan, Part part) {
  return S::of(scan.order, scan.in, part.offset(scan.in, 0),
               int(scan.in.extent[GM_ROWS]) - 1);
}

template <class S>
__device__ typename S::Candidate middle(const gm_scan &scan, const S &slice,
                                        Part part, uint32_t number) {
  const ptrdiff_t place = part.offset(scan.middles, number);
  const auto *values =
      static_cast<const typename S::Element *>(scan.middles.data);
  return {S::R::key(values[place], slice.order),
          uint32_t(gm_middle_row(&scan, part.slice, place, part.page))};
}

template <class S, bool wide>
__global__ void __launch_bounds__(block_threads,
                                  tuning::scan_resident_blocks<typename S::Key>)
    running_kernel(gm_scan scan, Team packed, uint32_t parts) {
  const std::conditional_t<wide, SpreadTeam, Team> team(packed);
  const Part part(team, gm_shape_of(&scan.out), parts);
  const S slice = slice_of<S>(scan, part);
  auto carried = part.number > 0 ? middle(scan, slice, part, part.number - 1)
                                 : S::Candidate::none();
  const int length = int(scan.out.extent[GM_ROWS]);
  const int start = int(part.number * scan.part) + team.lane() * scan_rows;
#pragma unroll 1
  for (int done = 0; done < int(scan.part); done += team.size() * scan_rows) {
    const int row = start + done;
    typename S::Rows winners;
    slice.load(winners, row);
    carried = S::template sweep<false>(team, winners, carried);
    slice.store(scan, wide, winners, int(part.offset(scan.out, row)),
                part.real ? length - row : 0);
  }
}

// Neighbouring parts read the same rows.  If those are very wide, blocks take a
// few parts of the same slices in turn, or the rows would have left the cache.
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

// The windows of a part start in one set of rows and end in another.  The first
// is swept backwards and the second forwards.
template <class S, bool linear>
__global__ void __launch_bounds__(block_threads,
                                  tuning::scan_resident_blocks<typename S::Key>)
    moving_kernel(gm_scan scan, Team team, uint32_t parts) {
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
    // A window is within one thread's rows, so it is simply searched.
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

// Lets the winners of earlier tiles beat those of this one.  They have no
// position here, so the scan itself cannot carry them.
template <class S> __global__ void lead_kernel(gm_scan scan) {
  using Element = typename S::Element;
  const Part part(Team{0}, gm_shape_of(&scan.out),
                  uint32_t(scan.out.extent[GM_ROWS]));
  const ptrdiff_t from = part.offset(scan.lead, 0);
  const ptrdiff_t to = part.offset(scan.out, part.number);
  const Element lead = static_cast<const Element *>(scan.lead.data)[from];
  Element *values = static_cast<Element *>(scan.out.data);
  if (part.real &&
      S::R::key(lead, scan.order) <= S::R::key(values[to], scan.order)) {
    values[to] = lead;
    if (scan.out.indices)
      scan.out.indices[to] = scan.lead.indices[from];
  }
}

// Wide rows get teams only where their slices alone would not fill the card.
Team running_team(const gm_view &view, size_t rows) {
  if (!is_wide(view))
    return team_for(view, rows);
  const size_t to_fill =
      tuning::min_blocks * block_threads / gm_slices(gm_shape_of(&view));
  return Team::at_most(
      std::min({rows / scan_rows, to_fill, tuning::wide_running_team}));
}

cudaError_t launch_scan(const gm_scan &scan, cudaStream_t stream) {
  const gm_shape out = gm_shape_of(&scan.out);
  const bool running = scan.width == GM_RUNNING;
  const Team team =
      running ? running_team(scan.in, scan.part) : team_for(scan.in, scan.part);
  const size_t parts =
      gm_ceil_div(out.length, std::max<size_t>(scan.part, scan_rows));
  return with_scanner(scan.order.kind, [&](auto scanner) {
    using S = decltype(scanner);
    const auto moving =
        scan.linear ? moving_kernel<S, true> : moving_kernel<S, false>;
    GM_CUDA_TRY(launch(!running           ? moving
                       : is_wide(scan.in) ? running_kernel<S, true>
                                          : running_kernel<S, false>,
                       Part::blocks(team, out, parts), 0, stream, scan, team,
                       uint32_t(parts)));
    if (!scan.lead.data)
      return cudaSuccess;
    return launch(lead_kernel<S>, Part::blocks(Team{0}, out, out.length), 0,
                  stream, scan);
  });
}

// The rows in a part.  In a round, each thread of a team takes `scan_rows`
// rows.  A moving part is one round, and a running one several.  If there are
// slices enough to fill the card it is the whole slice, which spares the
// summary.
size_t part_rows(const gm_scan *scan, size_t) {
  if (scan->width != GM_RUNNING)
    return std::min<size_t>(
        team_for(scan->in, scan->width - 1).size() * scan_rows, scan->width);
  const size_t length = scan->out.extent[GM_ROWS];
  const Team team = running_team(scan->in, 2 * length - 1);
  const size_t round = team.size() * scan_rows;
  const size_t rounds = gm_ceil_div(length, round);
  const bool wide = is_wide(scan->in);
  if (Part::blocks(team, gm_shape_of(&scan->out), 1) >=
      (wide ? tuning::wide_running_min_blocks : tuning::running_min_blocks))
    return rounds * round;
  return std::min(rounds,
                  wide ? tuning::wide_running_rounds : tuning::running_rounds) *
         round;
}

} // namespace
} // namespace gm

cudaError_t gm_kernels_scan(const gm_scan *scan, gm_arena *workspace,
                            cudaStream_t stream) {
  using namespace gm;
  GM_CHECK_LIMIT(scan->width <= max_width &&
                 scan->in.extent[GM_ROWS] <= max_rows &&
                 elements_of(scan->out) <= max_outputs);
  GM_CHECK_LIMIT(!scan->linear || elements_of(scan->in) <= UINT32_MAX);
  gm_scan_plan plan;
  gm_plan_scan(&plan, scan, part_rows, 0, workspace);
  // Higher tiers are smaller than the first.
  GM_CHECK_LIMIT(plan.tiers == 1 ||
                 elements_of(plan.summaries[0].out) <= max_summary_winners);
  if (gm_only_counts(workspace))
    return cudaSuccess;
  for (size_t tier = 0; tier + 1 < plan.tiers; tier++)
    GM_CUDA_TRY(launch_summary(plan.summaries[tier], stream));
  for (size_t tier = plan.tiers; tier-- > 0;)
    GM_CUDA_TRY(launch_scan(plan.scans[tier], stream));
  return cudaSuccess;
}
