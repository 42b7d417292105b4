// Finds the winner of each group in one pass, with a table in global memory
// that holds the best element so far for each result.  A block takes one part,
// which is a contiguous range of the input, and a thread takes a few of its
// elements.
//
// A thread reads an element's table entry first, and needs an atomic only if
// the element beats it.  That is rare: of n elements in random order, about
// log n are the best so far.  Blocks take the parts in a scrambled order, so
// that it is rare for sorted input too.

#include "kernels/groups/groups.h"

#include <numeric>

#include "kernels/groups/winner_table.cuh"

namespace gm {
namespace {

using tuning::group_elements;
constexpr unsigned warp_elements = warp_threads * group_elements;
constexpr unsigned part_elements = block_threads * group_elements;
constexpr size_t max_elements = size_t{1} << 31;

// A streaming load, so that the input does not evict the table from the cache.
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
    const uint32_t inner = in.extent[GM_SLICES], axis = in.extent[GM_ROWS];
    return {position % inner, position / inner % axis, position / inner / axis};
  }

  __device__ void advance(Place stride, const gm_view &in) {
    const uint32_t inner = in.extent[GM_SLICES], axis = in.extent[GM_ROWS];
    slice += stride.slice;
    row += stride.row + (slice >= inner);
    slice -= slice >= inner ? inner : 0;
    page += stride.page + (row >= axis);
    row -= row >= axis ? axis : 0;
  }
};

// The scrambled order of the `parts` parts that start at part `origin`.
struct Schedule {
  uint32_t origin, parts, first, stride;
  uint32_t fraction; // stride / parts, in units of 2^-32
  uint32_t last;     // the input's last position
  Place warp_stride;

  // origin + (first + block) * stride % parts, without a division.  The
  // estimate of the quotient is at most 1 too low.
  __device__ uint32_t part_of(uint32_t block) const {
    const uint32_t turn = first + block;
    const uint32_t rest = turn * stride - __umulhi(turn, fraction) * parts;
    return origin + min(rest, rest - parts);
  }
};

// A thread's elements, which are 32 positions apart, and for each the number of
// the result that it competes for.
template <class S> struct ThreadElements {
  typename S::Candidate candidate[group_elements];
  uint32_t result[group_elements];

  // Leaves each row's group in `result`.
  template <class Label>
  __device__ void find_groups(const gm_groups &groups,
                              const uint32_t (&row)[group_elements]) {
    unrolled<group_elements>([&](unsigned k) {
      const Label label =
          __ldcs(static_cast<const Label *>(groups.labels.data) + row[k]);
      const uint64_t group = GM_GROUP_OF_LABEL(label, groups.groups_before);
      result[k] =
          group < groups.out.extent[GM_ROWS] ? uint32_t(group) : no_result;
    });
  }
  __device__ void find_groups(const gm_groups &groups,
                              const uint32_t (&row)[group_elements]) {
    switch (groups.label_type) {
#define GM_CASE(name, Label)                                                   \
  case name:                                                                   \
    return find_groups<Label>(groups, row);
      GM_FOR_EACH_STORED_CLASS(GM_CASE)
#undef GM_CASE
    default:
      __builtin_unreachable();
    }
  }

  // For an input of several slices.
  __device__ void find_results(const gm_groups &groups, Place place,
                               Place stride) {
    const uint32_t inner = groups.in.extent[GM_SLICES],
                   pages = groups.in.extent[GM_PAGES],
                   page_results = inner * groups.out.extent[GM_ROWS];
    uint32_t row[group_elements], first[group_elements];
    unrolled<group_elements>([&](unsigned k) {
      row[k] = place.row;
      first[k] = place.page < pages ? place.slice + page_results * place.page
                                    : no_result;
      place.advance(stride, groups.in);
    });
    find_groups(groups, row);
    unrolled<group_elements>([&](unsigned k) {
      result[k] = result[k] != no_result && first[k] != no_result
                      ? first[k] + inner * result[k]
                      : no_result;
    });
  }

  // Neighbouring elements with the same label would all beat the same old
  // entry, and their atomics would then serialize.  So the warp reduces each
  // run of equal labels to its best element first.
  __device__ void reduce_runs() {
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
      candidate[0] = Team{log2_warp_threads}.reduce(candidate[0]);
      result[0] = lane == 0 ? first : no_result;
    } else if (__popc(__ballot_sync(~0u, read_lane(result[0], lane + 1) ==
                                             result[0])) >=
               tuning::group_min_equal_labels) {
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
    update_kernel(gm_groups groups, WinnerTable<S> table, Schedule schedule) {
  table.order = gm_by_value(table.order);
  const uint32_t start = schedule.part_of(blockIdx.x) * part_elements +
                         threadIdx.x / warp_threads * warp_elements +
                         threadIdx.x % warp_threads;
  const uint32_t last = schedule.last;
  // Past the end the last element is repeated, which changes no winner.
  uint32_t position[group_elements];
  typename S::Element x[group_elements];
  unrolled<group_elements>([&](unsigned k) {
    position[k] = min(start + k * warp_threads, last);
    x[k] = streamed(table.elements + position[k]);
  });

  ThreadElements<S> own;
  const bool is_one_slice = last < uint32_t(groups.in.extent[GM_ROWS]);
  if (is_one_slice)
    own.find_groups(groups, position);
  else
    own.find_results(groups, Place::of(start, groups.in), schedule.warp_stride);
  typename WinnerTable<S>::Word seen[group_elements];
  bool contends = false;
  unrolled<group_elements>(
      [&](unsigned k) { seen[k] = table.look_up(own.result[k]); });
  unrolled<group_elements>([&](unsigned k) {
    own.candidate[k] = {S::R::key(x[k], table.order), position[k]};
    contends |= table.may_win(own.candidate[k], seen[k]);
  });
  if (__popc(__ballot_sync(~0u, contends)) >= tuning::group_min_contenders)
    own.reduce_runs();
  else if (!contends)
    return;
  table.update(own.candidate, own.result, seen);
}

// A thread writes one result, unless an earlier tile left a winner there that
// is at least as good.
template <class S>
__global__ void finish_kernel(gm_groups groups, WinnerTable<S> table) {
  using Element = typename S::Element;
  const size_t result = thread_number();
  if (result >= gm_elements(gm_shape_of(&groups.out)))
    return;
  const auto entry = table.entries[result];
  const bool found = entry != table.empty;
  const Element winner =
      found ? table.elements[uint32_t(entry)] : Element(groups.fill);
  Element &value = static_cast<Element *>(groups.out.data)[result];
  if (groups.rows_before > 0 && groups.occupied[result] &&
      (!found ||
       S::R::key(value, table.order) <= S::R::key(winner, table.order)))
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
__global__ void low_bits_kernel(WinnerTable<S> table, size_t results) {
  const size_t result = thread_number();
  if (result < results && table.entries[result] != table.empty)
    table.low_bits[result] = table.at(uint32_t(table.entries[result])).key();
}

template <class S>
cudaError_t update_from_parts(const gm_groups &groups,
                              const WinnerTable<S> &table, uint32_t origin,
                              uint32_t parts, cudaStream_t stream) {
  // Multiples of the golden ratio are evenly spread, however many are taken.
  // The stride must also be coprime to `parts`, to visit every part.
  uint32_t stride = uint32_t(0.618034 * parts);
  while (std::gcd(stride, parts) != 1)
    stride++;
  Schedule schedule{origin,
                    parts,
                    0,
                    stride,
                    uint32_t((uint64_t{stride} << 32) / parts),
                    uint32_t(elements_of(groups.in) - 1),
                    Place::of(warp_threads, groups.in)};
  // If the whole device started on an empty table, every element would need an
  // atomic.  So the first launches have only a few blocks, and later ones more.
  for (uint32_t blocks; schedule.first < parts; schedule.first += blocks) {
    blocks = parts - schedule.first;
    if (schedule.first < tuning::group_priming_blocks)
      blocks = std::min(blocks,
                        std::max(schedule.first * tuning::group_priming_growth,
                                 tuning::group_first_blocks));
    GM_CUDA_TRY(
        launch(update_kernel<S>, blocks, 0, stream, groups, table, schedule));
  }
  return cudaSuccess;
}

template <class S>
cudaError_t find_winners(const gm_groups &groups, gm_arena *workspace,
                         cudaStream_t stream) {
  using Table = WinnerTable<S>;
  const size_t results = elements_of(groups.out);
  Table table{static_cast<const typename S::Element *>(groups.in.data),
              groups.order, take<typename Table::Word>(workspace, results),
              take<uint32_t>(workspace, Table::caches_low_bits * results), 0};
  if (gm_only_measures(workspace))
    return cudaSuccess;
  GM_CUDA_TRY(cudaMemsetAsync(table.entries, ~0,
                              results * sizeof *table.entries, stream));

  // When ties are common, most winners are among the first few elements of
  // their group.  So process the earliest parts first and cache the low bits of
  // their winners' keys, against which later ties can be decided cheaply.
  const uint32_t parts = gm_ceil_div(elements_of(groups.in), part_elements);
  size_t early = gm_ceil_div(results * tuning::early_members, part_elements);
  if constexpr (Table::caches_low_bits)
    if (early * tuning::parts_per_early_part < parts) {
      GM_CUDA_TRY(update_from_parts(groups, table, 0, early, stream));
      GM_CUDA_TRY(launch(low_bits_kernel<S>, blocks_for(results), 0, stream,
                         table, results));
      table.low_bits_end = early * part_elements;
    }
  early = table.low_bits_end / part_elements;
  GM_CUDA_TRY(update_from_parts(groups, table, early, parts - early, stream));
  return launch(finish_kernel<S>, blocks_for(results), 0, stream, groups,
                table);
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
