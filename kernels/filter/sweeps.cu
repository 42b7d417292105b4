// Filters an image by a box, with both sweeps in one kernel, so that the
// results of the first never leave shared memory.  patch.cuh explains the
// terms.  The sweep along x goes first, so that a tie goes to the lowest index.

#include "kernels/filter/patch.cuh"

namespace gm {
namespace {

using tuning::sweep_outputs_x;
using tuning::sweep_outputs_y;

// The keys of a patch are followed by the x of each winner of the first sweep.
// Like the keys, these take an odd number of words for each line, so that
// threads on neighbouring lines use different banks.
using WinnerX = uint8_t;
constexpr unsigned winners_pitch = sweep_outputs_x + sizeof(uint32_t);

template <class Key> Patches patches_of(const gm_footprint &footprint) {
  return {footprint,
          {sweep_outputs_x, sweep_outputs_y<Key>},
          tuning::sweep_loads_in_flight,
          [](uint32_t length) { return length | 1; }};
}

template <class Key> size_t shared_bytes(const Patches &patches) {
  return patches.cells() * sizeof(Key) +
         patches.size.y * winners_pitch * sizeof(WinnerX);
}

// Finds the winners of `count` windows that start at consecutive cells, where
// count <= width.  As in van Herk's method, a window is split into the cells
// that all the windows share, those before them and those after them.  Cells
// lie `stride` apart, and positions count them.
template <class Key, unsigned count>
__device__ __forceinline__ void
search_windows(const Key *cells, uint32_t stride, uint32_t width,
               WideCandidate<Key> (&best)[count]) {
  const auto at = [&](uint32_t k) {
    return WideCandidate<Key>{cells[k * stride], k};
  };
  best[count - 1] = at(count - 1);
#pragma unroll 4
  for (uint32_t k = count; k < width; k++)
    best[count - 1].offer(at(k));
  unrolled<count - 1>([&](unsigned from_end) {
    const unsigned k = count - 2 - from_end;
    best[k] = at(k);
    best[k].offer(best[k + 1]);
  });
  auto after = at(width);
  unrolled<count - 1>([&](unsigned k) {
    if (k > 0)
      after.offer(at(width + k));
    best[k + 1].offer(after);
  });
}

// Calls `body (best)` with the longest array of candidates that
// search_windows can fill for this width.
template <class Key, unsigned count = tuning::sweep_windows<Key>, class Body>
__device__ __forceinline__ void with_windows(uint32_t width, Body body) {
  if constexpr (count > 2)
    if (width < count)
      return with_windows<Key, count / 2>(width, body);
  WideCandidate<Key> best[count];
  body(best);
}

template <class S>
__global__ void __launch_bounds__(block_threads, tuning::sweep_blocks)
    sweeps_kernel(const __grid_constant__ gm_fused filter,
                  const __grid_constant__ Patches patches) {
  using Key = typename S::Key;
  const Patch<S> patch(filter, patches);
  const auto winners_x =
      reinterpret_cast<WinnerX *>(patch.keys + patches.cells());
  patch.template load<tuning::sweep_loads_in_flight>();
  __syncthreads();

  // A thread takes a whole line, so it can overwrite the cells behind it.
  with_windows<Key>(patches.window.x, [&](auto &best) {
    constexpr unsigned count = sizeof best / sizeof *best;
#pragma unroll 1
    for (uint32_t y = threadIdx.x; y < patches.size.y; y += block_threads)
#pragma unroll 1
      for (uint32_t x = 0; x < sweep_outputs_x; x += count) {
        Key *cells = patch.keys + y * patches.pitch + x;
        search_windows(cells, 1, patches.window.x, best);
        unrolled<count>([&](unsigned k) {
          cells[k] = best[k].key();
          winners_x[y * winners_pitch + x + k] = x + best[k].position();
        });
      }
  });
  __syncthreads();

  with_windows<Key>(patches.window.y, [&](auto &best) {
    constexpr unsigned count = sizeof best / sizeof *best;
    const uint32_t x = threadIdx.x % sweep_outputs_x;
#pragma unroll 1
    for (uint32_t y = threadIdx.x / sweep_outputs_x * count;
         y < sweep_outputs_y<Key>;
         y += block_threads / sweep_outputs_x * count) {
      search_windows(patch.keys + y * patches.pitch + x, patches.pitch,
                     patches.window.y, best);
      unrolled<count>([&](unsigned k) {
        const uint32_t line = y + best[k].position();
        // If every key is the worst, the window's first cell wins.  It may lie
        // before the array's start, and then stands for the nearest element.
        const Point winner =
            patch.in_page({winners_x[line * winners_pitch + x], line});
        best[k].position_ = patch.position_of(
            {uint32_t(max(int(winner.x), 0)), uint32_t(max(int(winner.y), 0))});
      });
      patch.template store<false>({x, y}, best);
    }
  });
}

} // namespace

bool suits_sweeps(const gm_footprint &footprint, gm_element_type element_type) {
  return with_patch_scanner(element_type, false, [&](auto scanner) {
    using Key = typename decltype(scanner)::Key;
    const Patches patches = patches_of<Key>(footprint);
    return patches.window.x * patches.window.y >= tuning::sweep_min_area &&
           patches.window.x > 1 && patches.window.y > 1 &&
           patches.size.x <= size_t{1} << 8 * sizeof(WinnerX) &&
           patches.cells_per_output() <= tuning::sweep_max_cells_per_output &&
           shared_bytes<Key>(patches) <= max_shared_bytes();
  });
}

cudaError_t launch_sweeps(const gm_fused &filter, cudaStream_t stream) {
  return with_patch_scanner(
      filter.order.element_type, cudaErrorInvalidValue, [&](auto scanner) {
        using S = decltype(scanner);
        const Patches patches = patches_of<typename S::Key>(*filter.footprint);
        return launch(sweeps_kernel<S>, patches.blocks(),
                      shared_bytes<typename S::Key>(patches), stream, filter,
                      patches);
      });
}

} // namespace gm
