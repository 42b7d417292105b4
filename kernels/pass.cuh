// A pass is one launch over an array.  When there are too few slices to fill
// the card, it cuts each into parts.  Their winners form a shorter array of the
// same kind, stride x parts x count, and the next pass reduces that.

#pragma once

#include <algorithm>
#include <numeric>

#include "kernels.h"
#include "ranking.cuh"
#include "team.cuh"

namespace gm {

struct Pass {
  gm_order order;
  const void *data;
  const double *origins; // each element's index, if an earlier pass chose it
  uint32_t stride, length, count;
  uint32_t part_length, parts;
  gm_winners out;

  size_t element_bytes() const { return gm_element_bytes(order.kind); }
  size_t page_bytes() const { return element_bytes() * stride * length; }

  uint32_t lanes() const { return pack_bytes / element_bytes(); }

  // After this many rows their alignment repeats.
  uint32_t period() const { return lanes() / std::gcd(stride, lanes()); }

  // Whether every multiple of `elements` starts a 16-byte pack.
  bool aligned_every(size_t elements) const {
    return (uintptr_t(data) | elements * element_bytes()) % pack_bytes == 0;
  }
};

// The fewest rows in a part, which bounds the work space.
constexpr size_t min_part_length = 256;

// The length of the parts for blocks that read `row_bytes` of each row and work
// best on `part_bytes`.  It is a multiple of `step`, or else the whole length.
inline uint32_t choose_part_length(const Pass &pass, size_t row_bytes,
                                   size_t part_bytes, size_t step) {
  const size_t share = pass.page_bytes() * pass.count / tuning::min_blocks;
  part_bytes = std::clamp(share, tuning::min_part_bytes, part_bytes);
  const size_t limit = with_ranking(pass.order.kind, [](auto ranking) {
    return decltype(ranking)::Candidate::max_positions;
  });
  const size_t most =
      std::min(std::max(part_bytes / row_bytes, 2 * min_part_length),
               limit / step * step);
  const size_t even = gm_ceil_div(pass.length, gm_ceil_div(pass.length, most));
  return uint32_t(
      std::min<size_t>(gm_ceil_div(even, step) * step, pass.length));
}

// The families of kernels.  Pages and strips never cut a slice.
bool suits_pages(const Pass &pass);
bool suits_strips(const Pass &pass);
uint32_t columns_part_length(const Pass &pass);
uint32_t windows_part_length(const Pass &pass);
cudaError_t launch_pages(const Pass &pass, cudaStream_t stream);
cudaError_t launch_strips(const Pass &pass, cudaStream_t stream);
cudaError_t launch_columns(const Pass &pass, cudaStream_t stream);
cudaError_t launch_windows(const Pass &pass, cudaStream_t stream);

template <class... Arguments>
cudaError_t launch(void (*kernel)(Arguments...), size_t blocks,
                   size_t shared_bytes, cudaStream_t stream,
                   Arguments... arguments) {
  const cudaLaunchConfig_t config{unsigned(blocks), block_threads, shared_bytes,
                                  stream,           nullptr,       0};
  return cudaLaunchKernelEx(&config, kernel, arguments...);
}

// Gives `take (pack, number)` the packs numbered first, first + step, ... below
// `end`, which lie `spacing` packs apart from number to number.  Several loads
// go out before the first is used: that is what keeps the memory busy.
template <class Take>
__device__ __forceinline__ void stream_packs(const uint4 *packs, uint32_t first,
                                             uint32_t step, uint32_t end,
                                             uint32_t spacing, Take take) {
  constexpr unsigned batch = tuning::packs_in_flight;
#pragma unroll 1
  for (; first < end; first += batch * step) {
    uint4 loaded[batch];
#pragma unroll
    for (unsigned k = 0; k < batch; k++)
      if (k == 0 || first + k * step < end)
        loaded[k] = __ldg(packs + (first + k * step) * spacing);
#pragma unroll
    for (unsigned k = 0; k < batch; k++)
      if (k == 0 || first + k * step < end)
        take(loaded[k], first + k * step);
  }
}

// Where a slice, or a part of one, begins.
template <class Element> struct Start {
  const Element *element; // may point into a copy in shared memory
  uint32_t pitch;         // of the rows there
  uint32_t offset;        // in pass.data
  uint32_t row;
};

template <class R>
__device__ void write_winner(const Pass &pass, uint32_t output,
                             Start<typename R::Element> start,
                             typename R::Candidate winner) {
  const uint32_t position = winner.position();
  static_cast<typename R::Element *>(pass.out.values)[output] = R::element(
      winner.key(), start.element + position * start.pitch, pass.order);
  if (!pass.out.indices)
    return;
  double index = pass.origins
                     ? pass.origins[start.offset + position * pass.stride]
                     : start.row + position + 1;
  if constexpr (R::complex)
    if (gm_is_near_tie(winner.key(), winner.runner_up, pass.order))
      index = GM_UNSETTLED;
  pass.out.indices[output] = index;
}

} // namespace gm
