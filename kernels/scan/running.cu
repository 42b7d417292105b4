// Running minima.  A block holds one or more teams, and each team scans one
// part, which is a range of the rows of one slice.  It starts from the winner
// of the earlier parts, which it reads from scan.middles.  The team works in
// rounds, in each of which a thread takes `scan_rows` neighbouring rows.

#include "kernels/scan/parts.cuh"

namespace gm {
namespace {

// On most data few parts contain a new winner, and the others can be filled
// without reading their input again.  But it is slow for two kernels to write
// to the same sector, as they do when neighbouring slices differ in which parts
// changed.  So skipping pays only with many more parts than slices.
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

// Fills the parts that have no new winner.  `lanes` threads share a part, and
// each writes every `lanes`th row, so that a warp's stores are contiguous
// however many slices there are.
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

// A store that fills only part of a 32-byte sector is slow.  So where wide rows
// do not start on sector boundaries, neighbouring warps overlap by a sector's
// worth of slices.  Each warp writes the whole of every sector that starts
// among its own slices.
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

  // The shape with the overlapping slices counted twice.
  __host__ __device__ gm_shape widened(gm_shape shape) const {
    if (slices > 0)
      shape.inner =
          ((uint32_t(shape.inner) - 1) / own_slices() + 1) * warp_threads;
    return shape;
  }

  // Maps a part of the widened shape back to `out`.  Returns a mask of the rows
  // that this thread is to write, which is the same in every round.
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
  const int axis = int(scan.out.extent[GM_ROWS]);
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
    // Prefetch the next round, since there may be too few blocks to hide the
    // latency.
    if (left > round)
      slice.fetch(ahead, row + round);
    carried = S::template sweep<false>(team, winners, carried);
    slice.store(scan, wide, winners, int(part.offset(scan.out, row)),
                writes ? axis - row : 0, own_rows);
  }
}

// Merges scan.carry_in, the winners of earlier tiles, into this tile's outputs,
// with a thread for each output.  Those winners have no row in this tile, so
// the scan itself cannot carry them.
template <class S> __global__ void carry_in_kernel(gm_scan scan) {
  using Element = typename S::Element;
  const Part part(Team{0}, gm_shape_of(&scan.out),
                  uint32_t(scan.out.extent[GM_ROWS]));
  const ptrdiff_t from = part.offset(scan.carry_in, 0);
  const ptrdiff_t to = part.offset(scan.out, part.number);
  const Element carry = static_cast<const Element *>(scan.carry_in.data)[from];
  Element *values = static_cast<Element *>(scan.out.data);
  const gm_order order = gm_by_value(scan.order);
  if (part.real && S::R::key(carry, order) <= S::R::key(values[to], order)) {
    values[to] = carry;
    if (scan.out.indices)
      scan.out.indices[to] = scan.carry_in.indices[from];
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

// A part is a whole number of rounds.  If there are enough slices to fill the
// device, a part is the whole slice, and no summary is needed.
size_t running_part_rows(const gm_scan &scan) {
  const size_t axis = scan.out.extent[GM_ROWS];
  const Team team = running_team(scan.in, 2 * axis - 1);
  const size_t round = team.size() * scan_rows;
  const size_t rounds = gm_ceil_div(axis, round);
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
  // The rows in a round are a power of two, so `lanes` divides the rows of
  // every part but the last.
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
    if (!scan.carry_in.data)
      return cudaSuccess;
    return launch(carry_in_kernel<S>, Part::blocks(Team{0}, out, out.axis), 0,
                  stream, scan);
  });
}

} // namespace gm
