// The winners of groups, in one pass.
//
// An element first reads its group's entry, and seldom goes further: of n
// in random order, about log n are the best so far.  Blocks take their parts of
// the array in a scrambled order, so that holds for sorted values too.

#include "kernels/groups/groups.h"

#include <numeric>

#include "kernels/groups/scoreboard.cuh"

namespace gm {
namespace {

using tuning::group_elements;
constexpr unsigned warp_elements = warp_threads * group_elements;
constexpr unsigned part_elements = block_threads * group_elements;
constexpr size_t max_elements = size_t{1} << 31;

// A load that leaves the cache to the scoreboard.
template <class Element> __device__ Element streamed(const Element *element) {
  if constexpr (sizeof(Element) < pack_bytes)
    return __ldcs(element);
  else
    return *element;
}

// An element's coordinates, which advance without a division.
struct Place {
  uint32_t slice, row, page;

  __host__ __device__ static Place of(uint32_t position, const gm_view &in) {
    const uint32_t inner = in.extent[GM_SLICES], length = in.extent[GM_ROWS];
    return {position % inner, position / inner % length,
            position / inner / length};
  }

  __device__ void advance(Place step, const gm_view &in) {
    const uint32_t inner = in.extent[GM_SLICES], length = in.extent[GM_ROWS];
    slice += step.slice;
    row += step.row + (slice >= inner);
    slice -= slice >= inner ? inner : 0;
    page += step.page + (row >= length);
    row -= row >= length ? length : 0;
  }
};

// Of the `parts` from number `origin`, block b takes the one at (first + b) *
// step, modulo their number.
struct Schedule {
  uint32_t origin, parts, first, step;
  Place warp_step;
};

// A thread's elements, which lie a warp apart, and the results that they enter.
template <class S> struct Entrants {
  typename S::Candidate candidate[group_elements];
  uint32_t result[group_elements];

  template <class Label>
  __device__ void find_results(const gm_groups &groups, Place place,
                               Place step) {
    const uint32_t inner = groups.in.extent[GM_SLICES],
                   count = groups.out.extent[GM_ROWS];
    unrolled<group_elements>([&](unsigned k) {
      const Label label =
          __ldcs(static_cast<const Label *>(groups.labels.data) + place.row);
      const uint64_t group = GM_PLACE_OF_LABEL(label, groups.groups_before);
      result[k] =
          group < count && place.page < uint32_t(groups.in.extent[GM_PAGES])
              ? place.slice + inner * (uint32_t(group) + count * place.page)
              : no_result;
      place.advance(step, groups.in);
    });
  }

  // Neighbours with one label would all beat the same old entry, and then queue
  // for it.  So of each run in the warp, only the best stays.
  __device__ void thin_runs() {
    const unsigned lane = threadIdx.x % warp_threads;
    const uint32_t first = read_lane(result[0], 0);
    bool all_alike = true;
    unrolled<group_elements>(
        [&](unsigned k) { all_alike &= result[k] == first; });
    if (__all_sync(~0u, all_alike)) {
      unrolled<group_elements - 1>([&](unsigned k) {
        candidate[0].offer(candidate[k + 1]);
        result[k + 1] = no_result;
      });
      candidate[0] = Team{log2_warp_threads}.best(candidate[0]);
      result[0] = lane == 0 ? first : no_result;
    } else if (__popc(__ballot_sync(~0u, read_lane(result[0], lane + 1) ==
                                             result[0])) >=
               tuning::group_min_alike) {
      unrolled<group_elements>([&](unsigned k) {
#pragma unroll 1
        for (unsigned apart = 1; apart < warp_threads; apart *= 2) {
          const bool alike = read_lane(result[k], lane + apart) == result[k] &&
                             lane + apart < warp_threads;
          if (!__any_sync(~0u, alike))
            break;
          const auto later = read_lane(candidate[k], lane + apart);
          if (alike)
            candidate[k].merge(later);
        }
        if (read_lane(result[k], lane - 1) == result[k] && lane > 0)
          result[k] = no_result;
      });
    }
  }
};

template <class S>
__global__ void __launch_bounds__(block_threads,
                                  tuning::group_blocks<typename S::Key>)
    enter_kernel(gm_groups groups, Scoreboard<S> board, Schedule schedule) {
  board.order = gm_by_value(board.order);
  const uint32_t part =
      schedule.origin +
      uint64_t{schedule.first + blockIdx.x} * schedule.step % schedule.parts;
  const uint32_t start = part * part_elements +
                         threadIdx.x / warp_threads * warp_elements +
                         threadIdx.x % warp_threads;
  const uint32_t last = gm_elements(gm_shape_of(&groups.in)) - 1;
  typename S::Element x[group_elements];
  unrolled<group_elements>([&](unsigned k) {
    x[k] = streamed(board.elements + min(start + k * warp_threads, last));
  });

  Entrants<S> own;
  const Place place = Place::of(start, groups.in);
  switch (groups.label_type) {
#define GM_CASE(name, Label)                                                   \
  case name:                                                                   \
    own.template find_results<Label>(groups, place, schedule.warp_step);       \
    break;
    GM_FOR_EACH_STORED_CLASS(GM_CASE)
#undef GM_CASE
  default:
    return;
  }
  unrolled<group_elements>([&](unsigned k) {
    own.candidate[k] = {S::R::key(x[k], board.order), start + k * warp_threads};
  });
  own.thin_runs();
  board.enter(own.candidate, own.result);
}

template <class S>
__global__ void finish_kernel(gm_groups groups, Scoreboard<S> board) {
  using Element = typename S::Element;
  const size_t result = thread_number();
  if (result >= gm_elements(gm_shape_of(&groups.out)))
    return;
  const auto entry = board.entries[result];
  const bool found = entry != board.vacant;
  const Element winner =
      found ? board.elements[uint32_t(entry)] : Element(groups.fill);
  Element &value = static_cast<Element *>(groups.out.data)[result];
  if (groups.rows_before > 0 && groups.occupied[result] &&
      (!found ||
       S::R::key(value, board.order) <= S::R::key(winner, board.order)))
    return;
  groups.occupied[result] = found;
  value = winner;
  if (groups.out.indices)
    groups.out.indices[result] =
        found ? double(groups.rows_before +
                       Place::of(uint32_t(entry), groups.in).row + 1)
              : 0;
}

template <class S>
__global__ void tails_kernel(Scoreboard<S> board, size_t results) {
  const size_t result = thread_number();
  if (result < results && board.entries[result] != board.vacant)
    board.tails[result] = board.at(uint32_t(board.entries[result])).key();
}

template <class S>
cudaError_t enter_parts(const gm_groups &groups, const Scoreboard<S> &board,
                        uint32_t origin, uint32_t parts, cudaStream_t stream) {
  // The multiples of the golden ratio are spread evenly, however many are
  // taken.
  Schedule schedule{origin, parts, 0, uint32_t(0.618034 * parts),
                    Place::of(warp_threads, groups.in)};
  while (std::gcd(schedule.step, parts) != 1)
    schedule.step++;
  // If the whole device started on a vacant board, every element would
  // challenge it.  So a few blocks go first, and then more.
  for (uint32_t blocks; schedule.first < parts; schedule.first += blocks) {
    blocks = parts - schedule.first;
    if (schedule.first < tuning::group_priming_blocks)
      blocks = std::min(blocks,
                        std::max(schedule.first * tuning::group_priming_growth,
                                 tuning::group_first_blocks));
    GM_CUDA_TRY(
        launch(enter_kernel<S>, blocks, 0, stream, groups, board, schedule));
  }
  return cudaSuccess;
}

template <class S>
cudaError_t find_winners(const gm_groups &groups, gm_arena *workspace,
                         cudaStream_t stream) {
  using Board = Scoreboard<S>;
  const size_t results = elements_of(groups.out);
  Board board{static_cast<const typename S::Element *>(groups.in.data),
              groups.order, take<typename Board::Word>(workspace, results),
              take<uint32_t>(workspace, Board::has_tails * results), 0};
  if (gm_only_measures(workspace))
    return cudaSuccess;
  GM_CUDA_TRY(cudaMemsetAsync(board.entries, ~0,
                              results * sizeof *board.entries, stream));

  // Where ties are common, most winners are among the first few of their group.
  const uint32_t parts = gm_ceil_div(elements_of(groups.in), part_elements);
  size_t early = gm_ceil_div(results * tuning::early_members, part_elements);
  if constexpr (Board::has_tails)
    if (early * tuning::parts_per_early_part < parts) {
      GM_CUDA_TRY(enter_parts(groups, board, 0, early, stream));
      GM_CUDA_TRY(launch(tails_kernel<S>, blocks_for(results), 0, stream, board,
                         results));
      board.tails_end = early * part_elements;
    }
  early = board.tails_end / part_elements;
  GM_CUDA_TRY(enter_parts(groups, board, early, parts - early, stream));
  return launch(finish_kernel<S>, blocks_for(results), 0, stream, groups,
                board);
}

} // namespace
} // namespace gm

cudaError_t gm_kernels_groups(const gm_groups *groups, gm_arena *workspace,
                              cudaStream_t stream) {
  using namespace gm;
  GM_CHECK_LIMIT(elements_of(groups->in) <= max_elements &&
                 elements_of(groups->out) <= max_elements);
  return with_scanner(groups->order.element_type, [&](auto scanner) {
    return find_winners<decltype(scanner)>(*groups, workspace, stream);
  });
}
