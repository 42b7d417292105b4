// Reduces strided slices in large pages.  A block takes a panel, which is a
// group of neighbouring slices, and steps down its rows.  In each step the
// block reads one or more bands, a band being a contiguous piece of the panel,
// and each thread reads one aligned 16-byte pack.
//
// A step advances by a whole number of packs.  So however the rows are aligned,
// each lane of a thread's pack stays in one slice and needs only one candidate.
// At the end the candidates go to a table in shared memory, where a team merges
// those of each slice.  Below, letters are slices and bars separate packs.
//
//   wide rows:   a band is one row         narrow rows:  one band of many rows
//
//     row 0   . .[a b c d|e f . .]           [a b c a|b c a b|c a b c]
//     row 1   [. a b c|d e f .]
//     row 2   [a b c d|e f . .]

#include "kernels/common/stream.cuh"
#include "kernels/reduce/pass.cuh"

namespace gm {
namespace {

struct Panel {
  uint32_t width;      // slices in a panel
  uint32_t per_page;   // panels in a page
  uint32_t band_rows;  // either this or `bands` is 1
  uint32_t bands;      // bands in a step
  uint32_t band_packs; // threads that read a band

  __host__ __device__ uint32_t step_rows() const { return bands * band_rows; }
};

// The winner of each lane of the stream's packs.  Positions are pack numbers.
template <class R>
__device__ __forceinline__ Lanes<R> search_lanes(Stream stream,
                                                 gm_order order) {
  if constexpr (R::real)
    if (compares_numbers(order))
      return search_numbers<R>(stream, order);
  Lanes<R> found;
#pragma unroll
  for (auto &best : found.best)
    best = R::Candidate::none();
  with_method_fixed(order, [&](gm_order order) {
    stream.for_each([&](uint4 pack, uint32_t number) {
      unrolled<R::lanes>([&](unsigned lane) {
        found.best[lane].offer(R::rank(pack, lane, number, order));
      });
    });
  });
  return found;
}

template <class R>
constexpr unsigned panel_blocks =
    R::both && !R::narrow && !R::complex ? tuning::panel_bounds_resident_blocks
                                         : resident_blocks<R>;

// The table for the bounds of bytes takes all 48 KiB of an old device's shared
// memory, which leaves none for a team that is larger than a warp.
template <class R>
constexpr bool fills_shared =
    !tuning::has_large_shared && block_threads * sizeof(Lanes<R>) >= 48 << 10;

template <class R>
__global__ void __launch_bounds__(block_threads, panel_blocks<R>)
    panels_kernel(Pass pass, Panel panel, Team team) {
  using Element = typename R::Element;
  using Candidate = typename R::Candidate;
  extern __shared__ uint4 shared[];
  Lanes<R> *table = reinterpret_cast<Lanes<R> *>(shared);

  // Neighbouring panels run together, so that they share lines in the cache.
  const uint32_t first_slice = blockIdx.x % panel.per_page * panel.width;
  const uint32_t part = blockIdx.x / panel.per_page;
  const uint32_t first_row = part % pass.parts * pass.part_length;
  const uint32_t offset =
      (part / pass.parts * pass.axis + first_row) * pass.inner + first_slice;
  const Element *corner = static_cast<const Element *>(pass.data) + offset;
  const uint32_t slices = min(panel.width, pass.inner - first_slice);
  const uint32_t rows = min(pass.part_length, pass.axis - first_row);
  const uint32_t bands = rows / panel.band_rows;

  const uint32_t band = threadIdx.x / panel.band_packs;
  const uint32_t pack = threadIdx.x % panel.band_packs;
  const Element *band_start = corner + band * pass.inner;
  const uint32_t skew = R::skew(band_start);
  const bool reads = band < min(bands, panel.bands) &&
                     pack * R::lanes < skew + slices * panel.band_rows;
  const uint32_t steps =
      reads ? (bands - band + panel.bands - 1) / panel.bands : 0;
  table[threadIdx.x] = search_lanes<R>(
      {reinterpret_cast<const uint4 *>(band_start - skew) + pack, 0, 1, steps,
       panel.step_rows() * pass.inner / R::lanes},
      pass.order);
  __syncthreads();

  // The table has an entry for each slice in each row of a step.  With wide
  // rows, each row starts at its own offset within a pack, which `drift`
  // tracks.
  const Candidate *entries = reinterpret_cast<const Candidate *>(table);
  const bool wide = panel.band_rows == 1;
  const uint32_t pitch = wide ? panel.band_packs * R::lanes : pass.inner;
  const uint32_t drift = wide ? pass.inner : 0;
  team.reduce_each<Candidate, fills_shared<R>>(
      slices,
      [&](uint32_t slice) {
        Candidate best = Candidate::none();
#pragma unroll 1
        for (uint32_t row = team.lane(); row < panel.step_rows();
             row += team.size()) {
          const Candidate entry =
              entries[row * pitch + (R::skew(corner) + row * drift) % R::lanes +
                      slice];
          best.merge(entry.moved(panel.step_rows(), row));
        }
    // Rows that do not fill a last band have not been read yet.
#pragma unroll 1
        for (uint32_t row = bands * panel.band_rows + team.lane(); row < rows;
             row += team.size())
          best.merge(
              R::rank(corner[row * pass.inner + slice], row, pass.order));
        return best;
      },
      [&](uint32_t slice, Candidate winner) {
        write_results<R>(
            pass, part * pass.inner + first_slice + slice,
            StoredStart<R>{{corner + slice, pass.inner}, first_row, rows},
            winner);
      });
}

Panel choose_panel(const Pass &pass) {
  const uint32_t lanes = pass.lanes();
  const uint32_t row_packs = gm_ceil_div(pass.inner, lanes);
  const uint32_t min_packs = tuning::panel_min_bytes / pack_bytes;
  const uint32_t period = pass.period();

  // A band that may start inside a pack needs one thread more.
  if (row_packs < 2 * min_packs) {
    const uint32_t extra_threads = !pass.aligned_every(
        pass.outer > 1 ? size_t{pass.inner} * pass.axis : 0);
    const uint32_t band_rows =
        (block_threads - extra_threads) * lanes / pass.inner / period * period;
    if (band_rows > 1)
      return {pass.inner, 1, band_rows, 1, block_threads};
  }

  // Long slices get a narrow panel with many bands, so that each part has fewer
  // winners to write.
  const uint32_t min_band_packs =
      pass.is_narrow() && !pass.both()
          ? tuning::narrow_panel_min_bytes / pack_bytes
          : min_packs;
  const uint32_t wanted =
      std::clamp<uint32_t>(std::max<size_t>(pass.axis / tuning::panel_steps,
                                            block_threads / row_packs),
                           1, block_threads / min_band_packs);
  const uint32_t bands =
      std::min(std::max(Team::at_most(wanted).size(), period), pass.axis);
  const uint32_t band_packs = block_threads / bands;
  const uint32_t extra_threads = !pass.aligned_every(pass.inner);
  const uint32_t width =
      std::min((band_packs - extra_threads) * lanes, pass.inner);
  return {width, uint32_t(gm_ceil_div(pass.inner, width)), 1, bands,
          band_packs};
}

} // namespace

uint32_t panels_part_length(const Pass &pass) {
  const Panel panel = choose_panel(pass);
  return choose_part_length(pass, panel.width * pass.element_bytes(),
                            tuning::panel_part_bytes, panel.step_rows());
}

cudaError_t launch_panels(const Pass &pass, cudaStream_t stream) {
  const Panel panel = choose_panel(pass);
  const size_t blocks = size_t{panel.per_page} * pass.parts * pass.outer;
  return with_ranking(pass, [&](auto ranking) {
    using R = decltype(ranking);
    static_assert(sizeof(Lanes<R>) == R::lanes * sizeof(typename R::Candidate));
    const Team team = Team::at_most(
        std::min({block_threads / panel.width, panel.step_rows(),
                  fills_shared<R> ? warp_threads : block_threads}));
    return launch(panels_kernel<R>, blocks, block_threads * sizeof(Lanes<R>),
                  stream, pass, panel, team);
  });
}

} // namespace gm
