// How the threads of a block lie over an expression.  Its arrays have unlike
// alignments and may be broadcast, so loads are of single elements, and a block
// is a box of threads that follows the order of memory: across the slices, then
// down the rows, then on to further units.  A unit is one part of one page.

#pragma once

#include "kernels/common/launch.cuh"

namespace gm {

struct Box {
  uint32_t slices, rows, units;
  uint32_t per_page; // boxes side by side

  // For threads that take `count` rows in a round, and would like `rounds`.
  static Box choose(gm_shape shape, size_t count, size_t rounds) {
    const size_t narrowest = gm_least(shape.stride, tuning::box_slices);
    // Neighbouring threads should read whole sectors, even at fewer rounds.
    const size_t fewest = gm_least(
        gm_ceil_div(tuning::box_neighbours, narrowest), shape.length / count);
    const uint32_t rows = uint32_t(gm_least(
        Team::at_most(gm_most(shape.length / (count * rounds), fewest)).size(),
        block_threads / narrowest));
    const uint32_t slices =
        uint32_t(gm_least(block_threads / rows, shape.stride));
    return {slices, rows, block_threads / (slices * rows),
            uint32_t(gm_ceil_div(shape.stride, slices))};
  }

  size_t blocks(size_t all_units) const {
    return per_page * gm_ceil_div(all_units, units);
  }

  // The threads that share a slice are a column of the box.
  __device__ uint32_t own_column() const {
    return threadIdx.x / (slices * rows) * slices + threadIdx.x % slices;
  }
  __device__ uint32_t own_row() const { return threadIdx.x / slices % rows; }
  __device__ uint32_t top_thread(uint32_t column) const {
    return column / slices * slices * rows + column % slices;
  }
};

// A part of a slice.  It has no rows if it lies outside the array.
struct Part {
  uint32_t slice, unit, page, row, rows;
};

// An array whose slices are cut into `parts`.
struct Parts {
  uint32_t stride, length, count, part_length, parts;

  __device__ Part under(Box box, uint32_t column) const {
    const uint32_t slice =
        blockIdx.x % box.per_page * box.slices + column % box.slices;
    const uint32_t unit =
        blockIdx.x / box.per_page * box.units + column / box.slices;
    const uint32_t page = unit / parts, row = unit % parts * part_length;
    const bool inside =
        column < box.slices * box.units && slice < stride && page < count;
    return {slice, unit, page, row,
            inside ? min(part_length, length - row) : 0};
  }
};

} // namespace gm
