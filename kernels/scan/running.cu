// Running minima.

#include "kernels/scan/parts.cuh"

namespace gm {
namespace {

// On most data few parts have a new winner, and the rest need not be read
// again.  But it is slow for two kernels to share a sector of the output, so
// that pays only where few rows of parts are likely to have any.
__host__ __device__ bool skips_unchanged(const gm_scan &scan) {
  return scan.middles.extent[GM_ROWS] >=
         tuning::skipping_parts_per_slice * scan.out.extent[GM_SLICES];
}

__device__ bool is_unchanged(const gm_scan &scan, Part part, uint32_t number) {
  if (number == 0 || number >= scan.middles.extent[GM_ROWS])
    return false;
  const double *winners = scan.middles.indices;
  return winners[part.offset(scan.middles, number)] ==
         winners[part.offset(scan.middles, number - 1)];
}

// Writes those parts.  A warp's outputs are neighbours whatever the stride.
template <class Element>
__global__ void __launch_bounds__(block_threads)
    unchanged_kernel(gm_scan scan, uint32_t lanes) {
  await_earlier_kernels();
  const Part thread(Team{0}, gm_shape_of(&scan.out),
                    uint32_t(scan.middles.extent[GM_ROWS]) * lanes);
  const uint32_t number = thread.number / lanes;
  if (!thread.real || !is_unchanged(scan, thread, number))
    return;
  const ptrdiff_t from = thread.offset(scan.middles, number);
  const Element value = static_cast<const Element *>(scan.middles.data)[from];
  const double index =
      fma(scan.direction,
          double(gm_middle_row(&scan, thread.slice, from, thread.page)),
          scan.origin);
  ptrdiff_t to =
      thread.offset(scan.out, number * scan.part + thread.number % lanes);
  for (uint32_t done = 0; done < uint32_t(scan.part);
       done += lanes, to += lanes * scan.out.stride[GM_ROWS]) {
    static_cast<Element *>(scan.out.data)[to] = value;
    if (scan.out.indices)
      scan.out.indices[to] = index;
  }
}

// A store that fills only part of a sector of the device's memory is slow.  So
// where wide rows start anywhere in one, neighbouring warps overlap by that
// many slices, and each writes the sectors that start among its own.
struct Overlap {
  uint32_t slices;

  static Overlap of(const gm_view &out) {
    const uint32_t sector = gm_element_bytes(out.element_type) > 4 ? 4 : 8;
    const size_t inner = out.extent[GM_SLICES];
    return {inner % sector != 0 && inner >= tuning::overlap_min_inner ? sector
                                                                      : 0};
  }

  __host__ __device__ uint32_t own_slices() const {
    return warp_threads - slices;
  }

  // With the slices that are taken twice.
  __host__ __device__ gm_shape widened(gm_shape shape) const {
    if (slices > 0)
      shape.inner =
          ((uint32_t(shape.inner) - 1) / own_slices() + 1) * warp_threads;
    return shape;
  }

  // Takes a part of the widened shape back to `out`.  Returns a bit for each of
  // a thread's rows that it is to write, which is the same in every round.
  __device__ uint32_t narrow(Part &part, const gm_view &out) const {
    if (slices == 0)
      return UINT32_MAX;
    const uint32_t warp = part.slice / warp_threads,
                   lane = part.slice % warp_threads;
    const uint32_t slice = part.slice - warp * slices;
    part.real &= slice < out.extent[GM_SLICES];
    part.slice = part.real ? slice : 0;
    uint32_t rows = 0;
    unrolled<scan_rows>([&](int k) {
      const int start = lane - (uint32_t(part.offset(out, k)) & (slices - 1));
      rows |= (start < int(own_slices()) && (start >= 0 || warp == 0)) << k;
    });
    return rows;
  }
};

template <class S, bool wide>
__global__ void __launch_bounds__(block_threads,
                                  tuning::running_blocks<typename S::Key>)
    running_kernel(gm_scan scan, Team packed, uint32_t parts, Overlap overlap) {
  await_earlier_kernels();
  const std::conditional_t<wide, SpreadTeam, Team> team(packed);
  Part part(team, overlap.widened(gm_shape_of(&scan.out)), parts);
  const uint32_t own_rows = wide ? overlap.narrow(part, scan.out) : UINT32_MAX;
  const bool writes = part.real && !(skips_unchanged(scan) &&
                                     is_unchanged(scan, part, part.number));
  if (!__syncthreads_or(writes))
    return;
  const S slice = slice_of<S>(scan, part);
  const int length = int(scan.out.extent[GM_ROWS]);
  const int round = team.size() * scan_rows;
  int row = int(part.number * scan.part) + team.lane() * scan_rows;
  typename S::Element ahead[scan_rows];
  slice.fetch(ahead, row);
  auto carried = part.number > 0 ? middle(scan, slice, part, part.number - 1)
                                 : S::Candidate::none();
#pragma unroll 1
  for (int left = int(scan.part); left > 0; left -= round, row += round) {
    typename S::Rows winners;
    slice.rank(winners, ahead, row);
    // The next round's loads go out now, since few blocks may be at work.
    if (left > round)
      slice.fetch(ahead, row + round);
    carried = S::template sweep<false>(team, winners, carried);
    slice.store(scan, wide, winners, int(part.offset(scan.out, row)),
                writes ? length - row : 0, own_rows);
  }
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
  const gm_order order = gm_by_value(scan.order);
  if (part.real && S::R::key(lead, order) <= S::R::key(values[to], order)) {
    values[to] = lead;
    if (scan.out.indices)
      scan.out.indices[to] = scan.lead.indices[from];
  }
}

// Wide rows get teams only where their slices alone would not fill the device.
Team running_team(const gm_view &view, size_t rows) {
  if (!is_wide(view))
    return team_for(view, rows);
  const size_t to_fill =
      tuning::min_blocks * block_threads / gm_slices(gm_shape_of(&view));
  return Team::at_most(
      std::min({rows / scan_rows, to_fill, tuning::wide_running_team}));
}

} // namespace

// In a round, each thread of a team takes `scan_rows` rows, and a part is
// several rounds.  If there are slices enough to fill the device it is the
// whole slice, which spares the summary.
size_t running_part_rows(const gm_scan &scan) {
  const size_t length = scan.out.extent[GM_ROWS];
  const Team team = running_team(scan.in, 2 * length - 1);
  const size_t round = team.size() * scan_rows;
  const size_t rounds = gm_ceil_div(length, round);
  const bool wide = is_wide(scan.in);
  if (Part::blocks(team, gm_shape_of(&scan.out), 1) >=
      (wide ? tuning::wide_running_min_blocks : tuning::running_min_blocks))
    return rounds * round;
  return std::min(rounds,
                  wide ? tuning::wide_running_rounds : tuning::running_rounds) *
         round;
}

cudaError_t launch_running(const gm_scan &scan, cudaStream_t stream) {
  const gm_shape out = gm_shape_of(&scan.out);
  const Team team = running_team(scan.in, scan.part);
  const size_t parts = gm_ceil_div(out.axis, scan.part);
  const Overlap overlap = Overlap::of(scan.out);
  // Rounds are a power of two, so these divide a part that is not the last.
  const size_t lanes = gm_ceil_div(scan.part, tuning::unchanged_rows);
  return with_scanner(scan.order.element_type, [&](auto scanner) {
    using S = decltype(scanner);
    if (skips_unchanged(scan))
      GM_CUDA_TRY(launch_early(unchanged_kernel<typename S::Element>,
                               Part::blocks(Team{0}, out, (parts - 1) * lanes),
                               0, stream, scan, uint32_t(lanes)));
    GM_CUDA_TRY(launch_early(is_wide(scan.in) ? running_kernel<S, true>
                                              : running_kernel<S, false>,
                             Part::blocks(team, overlap.widened(out), parts), 0,
                             stream, scan, team, uint32_t(parts), overlap));
    if (!scan.lead.data)
      return cudaSuccess;
    return launch(lead_kernel<S>, Part::blocks(Team{0}, out, out.axis), 0,
                  stream, scan);
  });
}

} // namespace gm
