// Reducing elements that are formed in registers.  Their operands have unlike
// alignments and may be broadcast, so loads are of single elements, and a block
// is a box of threads that follows the order of memory: across the slices, then
// down the rows, then on to further pages or parts.

#pragma once

#include "kernels/reduce/pass.cuh"

namespace gm {

struct Box {
  uint32_t slices, rows, units; // a unit is one part of one page
  uint32_t per_page;            // boxes side by side
};

// `source.slice (slice, row, page)` gives the elements of a slice from that row
// on.  They have `search<R> (rows, row, step, order)`, the best of the rows
// `row`, `row + step`, ..., and `operator() (row)`.
template <class R, class Source>
__global__ void __launch_bounds__(block_threads, tuning::fused_resident_blocks)
    box_kernel(Pass pass, const __grid_constant__ Source source, Box box,
               Team team) {
  using Candidate = typename R::Candidate;
  using Elements = decltype(source.slice(0, 0, 0));
  __shared__ Candidate table[block_threads];

  // Calls `use (output, start)` for a column of the box, if it is in the array.
  const auto with_start = [&](uint32_t across, uint32_t unit, auto use) {
    const uint32_t slice = blockIdx.x % box.per_page * box.slices + across;
    unit += blockIdx.x / box.per_page * box.units;
    if (slice >= pass.stride || unit >= pass.count * pass.parts)
      return;
    const uint32_t page = unit / pass.parts;
    const uint32_t row = unit % pass.parts * pass.part_length;
    use(unit * pass.stride + slice,
        Start<Elements>{source.slice(slice, row, page), 0, row,
                        min(pass.part_length, pass.length - row)});
  };

  Candidate mine = Candidate::none();
  if (threadIdx.x < box.slices * box.rows * box.units)
    with_start(threadIdx.x % box.slices, threadIdx.x / (box.slices * box.rows),
               [&](uint32_t, const Start<Elements> &start) {
                 mine = start.elements.template search<R>(
                     start.rows, threadIdx.x / box.slices % box.rows, box.rows,
                     pass.order);
               });
  table[threadIdx.x] = mine;
  __syncthreads();

  team.reduce_each<Candidate>(
      box.slices * box.units,
      [&](uint32_t column) {
        const Candidate *top = table +
                               column / box.slices * box.slices * box.rows +
                               column % box.slices;
        Candidate best = Candidate::none();
        for (uint32_t row = team.lane(); row < box.rows; row += team.size())
          best.merge(top[row * box.slices]);
        return best;
      },
      [&](uint32_t column, Candidate winner) {
        with_start(column % box.slices, column / box.slices,
                   [&](uint32_t output, const Start<Elements> &start) {
                     write_results<R>(pass, output, start, winner);
                   });
      });
}

inline Box choose_box(const Pass &pass) {
  const uint32_t narrowest =
      std::min<uint32_t>(pass.stride, tuning::fused_box_slices);
  const uint32_t rows =
      std::clamp<uint32_t>(pass.length / tuning::fused_rows_per_thread, 1,
                           block_threads / narrowest);
  const uint32_t slices = std::min(block_threads / rows, pass.stride);
  return {slices, rows, block_threads / (slices * rows),
          uint32_t(gm_ceil_div(pass.stride, slices))};
}

template <class R, class Source>
cudaError_t launch_box(const Pass &pass, const Source &source,
                       cudaStream_t stream) {
  const Box box = choose_box(pass);
  return launch(box_kernel<R, Source>,
                box.per_page * gm_ceil_div(pass.count * pass.parts, box.units),
                0, stream, pass, source, box,
                Team::at_most(std::min(block_threads / (box.slices * box.units),
                                       box.rows)));
}

} // namespace gm
