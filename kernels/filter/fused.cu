// Filters an image by a mask in one kernel, which keeps the levels (see
// ops/filter/footprint.h) in shared memory.  A block takes a rectangle of
// outputs, and loads the keys of the input that their windows cover.  A thread
// takes one output in each of several consecutive lines.
//
// The levels hold keys without positions, so a tap costs one load and one
// minimum.  Once an output's lowest key is known, a few more loads trace it
// back through the levels to its element.

#include "kernels/filter/fused.cuh"

#include "kernels/common/box.cuh"
#include "kernels/common/scanner.cuh"

namespace gm {
namespace {

using tuning::fused_columns;
using tuning::fused_taps_at_once;

template <class Key>
constexpr unsigned fused_lines =
    block_threads / fused_columns *tuning::fused_rows<Key>;

// The shortest level above the elements.  No tap is 2 long.
constexpr unsigned first_length = 4;

__host__ __device__ constexpr uint32_t level_of(uint32_t length) {
  uint32_t level = 0;
  for (; length >= first_length; length /= 2)
    level++;
  return level;
}

// A level is one flat array of `cells` keys, with `pitch` of them to a line.
// Runs that cross the end of a line are computed too, and never read.  The
// levels are followed by the cell of each tap in the first output's window.
struct Layout {
  Divisor pitch, blocks_across, blocks_down;
  uint32_t cells, levels, taps;

  template <class Key>
  static Layout of(const gm_filter_dim *dim, uint32_t lengths, size_t taps) {
    const size_t pitch =
        gm_ceil_div(fused_columns + dim[0].width - 1, first_length) *
        first_length;
    return {
        pitch,
        gm_ceil_div(dim[0].outputs, fused_columns),
        gm_ceil_div(dim[1].outputs, fused_lines<Key>),
        uint32_t(pitch * (fused_lines<Key> + dim[1].width - 1)),
        1 + level_of(lengths),
        uint32_t(gm_ceil_div(taps, fused_taps_at_once) * fused_taps_at_once)};
  }

  template <class Key> size_t shared_bytes() const {
    return size_t{cells} * levels * sizeof(Key) + taps * sizeof(uint32_t);
  }
};

template <class T, unsigned count>
struct alignas(sizeof(T) * count < pack_bytes ? sizeof(T) * count
                                              : pack_bytes) Vector {
  T at[count];
};

template <class Key> __device__ Key lower(Key a, Key b) {
  return b < a ? b : a;
}

template <class S> class Block {
public:
  using Key = typename S::Key;
  using Element = typename S::Element;
  static constexpr unsigned rows = tuning::fused_rows<Key>;
  static constexpr Key worst = ~Key{0};

  __device__ Block(const gm_taps &taps, const Layout &layout, void *memory)
      : taps(taps), layout(layout), order(gm_by_value(taps.order)),
        keys(static_cast<Key *>(memory)),
        tap_cells(
            reinterpret_cast<uint32_t *>(keys + layout.cells * layout.levels)) {
    page = blockIdx.x;
    first_column = layout.blocks_across.split(page) * fused_columns;
    first_line = layout.blocks_down.split(page) * fused_lines<Key>;
  }

  // Cells outside the array get the worst key.
  __device__ void load() const {
    constexpr unsigned batch = tuning::fused_loads_in_flight;
#pragma unroll 1
    for (uint32_t first = threadIdx.x; first < layout.cells;
         first += batch * block_threads) {
      Element x[batch];
      bool inside[batch];
      unrolled<batch>([&](unsigned k) {
        const uint32_t cell = first + k * block_threads;
        const Point point = point_of(cell);
        inside[k] = (cell < layout.cells) & contains(point);
        x[k] = inside[k] ? element(position_of(point)) : 0;
      });
      unrolled<batch>([&](unsigned k) {
        if (first + k * block_threads < layout.cells)
          keys[first + k * block_threads] =
              inside[k] ? S::R::key(x[k], order) : worst;
      });
    }
    for (uint32_t k = threadIdx.x; k < layout.taps; k += block_threads) {
      const gm_tap &tap = taps.tap[min(k, uint32_t(taps.tap_count) - 1)];
      tap_cells[k] = level_of(tap.length) * layout.cells +
                     tap.at[1] * layout.pitch + tap.at[0];
    }
  }

  // Computes a level from the one below it.
  __device__ void make_level(uint32_t level) const {
    using Run = Vector<Key, first_length>;
    const uint32_t runs = layout.cells / first_length;
    Run *to = reinterpret_cast<Run *>(keys) + level * runs;
    const Run *from = to - runs;
    const uint32_t apart = level == 1 ? 1 : 1u << (level - 2);
    for (uint32_t run = threadIdx.x; run < runs; run += block_threads) {
      const Run own = from[run], next = from[min(run + apart, runs - 1)];
      Run best = own;
      unrolled<first_length>([&](unsigned k) {
        if (level > 1)
          best.at[k] = lower(own.at[k], next.at[k]);
        else
          unrolled<first_length>([&](unsigned other) {
            best.at[k] = lower(best.at[k], (other < k ? next : own).at[other]);
          });
      });
      to[run] = best;
    }
  }

  __device__ void search() const {
    const uint32_t column = threadIdx.x % fused_columns,
                   line = threadIdx.x / fused_columns * rows;
    const auto corner = [&](unsigned k) {
      return (line + k) * layout.pitch + column;
    };
    Key best[rows];
    uint32_t first_tap[rows] = {}; // of the taps that gave `best`
    unrolled<rows>([&](unsigned k) { best[k] = worst; });
#pragma unroll 1
    for (uint32_t tap = 0; tap < layout.taps; tap += fused_taps_at_once) {
      const auto cells =
          *reinterpret_cast<Vector<uint32_t, fused_taps_at_once> *>(tap_cells +
                                                                    tap);
      unrolled<rows>([&](unsigned k) {
        Key key = best[k];
        unrolled<fused_taps_at_once>([&](unsigned t) {
          key = lower(key, (keys + corner(k))[cells.at[t]]);
        });
        first_tap[k] = key != best[k] ? tap : first_tap[k];
        best[k] = key;
      });
    }

    uint32_t cell[rows];
    unrolled<rows>([&](unsigned k) {
      cell[k] = winning_tap(corner(k), first_tap[k], best[k]);
    });
    trace_to_elements(cell, best);
    unrolled<rows>([&](unsigned k) {
      store({first_column + column, first_line + line + k}, best[k],
            best[k] == worst ? first_inside(corner(k))
                             : position_of(point_of(cell[k])));
    });
  }

private:
  static constexpr uint32_t nowhere = UINT32_MAX;

  // Coordinates are unsigned, so that one comparison checks both ends.
  struct Point {
    uint32_t column, line;
  };

  const gm_taps &taps;
  const Layout &layout;
  const gm_order order;
  Key *const keys;
  uint32_t *const tap_cells;
  uint32_t first_column, first_line, page; // of the block's outputs

  __device__ Point point_of(uint32_t cell) const {
    const uint32_t column = layout.pitch.split(cell);
    return {uint32_t(taps.dim[0].first) + first_column + column,
            uint32_t(taps.dim[1].first) + first_line + cell};
  }
  __device__ bool contains(Point point) const {
    return (point.column < uint32_t(taps.dim[0].extent)) &
           (point.line < uint32_t(taps.dim[1].extent));
  }
  __device__ uint32_t position_of(Point point) const {
    return (page * uint32_t(taps.dim[1].extent) + point.line) *
               uint32_t(taps.dim[0].extent) +
           point.column;
  }
  __device__ Element element(uint32_t position) const {
    return static_cast<const Element *>(taps.in.data)[position];
  }

  // The cell of the first tap from number `first` that has this key.
  __device__ uint32_t winning_tap(uint32_t corner, uint32_t first,
                                  Key key) const {
    uint32_t cell = corner + tap_cells[first + fused_taps_at_once - 1];
    for (unsigned t = fused_taps_at_once - 1; t-- > 0;) {
      const uint32_t earlier = corner + tap_cells[first + t];
      cell = keys[earlier] == key ? earlier : cell;
    }
    return cell;
  }

  // Moves each cell down the levels, to the first element that has its key.
  __device__ void trace_to_elements(uint32_t (&cell)[rows],
                                    const Key (&key)[rows]) const {
#pragma unroll 1
    for (uint32_t level = layout.levels - 1; level > 1; level--)
      unrolled<rows>([&](unsigned k) {
        if (cell[k] >= level * layout.cells) {
          cell[k] -= layout.cells;
          cell[k] += keys[cell[k]] != key[k] ? 1u << level : 0;
        }
      });
    if (layout.levels > 1)
      unrolled<rows>([&](unsigned k) {
        cell[k] -= cell[k] >= layout.cells ? layout.cells : 0;
        unrolled<first_length - 1>(
            [&](unsigned) { cell[k] += keys[cell[k]] != key[k]; });
      });
  }

  // An element can have the worst key too.  If no key is better, the winner is
  // the first element of the window that lies in the array.
  __device__ uint32_t first_inside(uint32_t corner) const {
    const Point start = point_of(corner);
#pragma unroll 1
    for (uint32_t k = 0; k < uint32_t(taps.tap_count); k++) {
      const gm_tap &tap = taps.tap[k];
      const int column = int(start.column + tap.at[0]);
      const Point point{uint32_t(max(column, 0)), start.line + tap.at[1]};
      if (column + int(tap.length) > 0 && contains(point))
        return position_of(point);
    }
    return nowhere;
  }

  __device__ void store(Point output, Key key, uint32_t position) const {
    const uint32_t columns = taps.dim[0].outputs, lines = taps.dim[1].outputs;
    if (output.column >= columns || output.line >= lines)
      return;
    const uint32_t place =
        (page * lines + output.line) * columns + output.column;
    static_cast<Element *>(taps.out.data)[place] =
        position == nowhere ? Element(taps.fill)
                            : S::R::element(
                                  typename S::R::Key(key),
                                  [&] { return element(position); }, order);
    if (taps.out.indices)
      taps.out.indices[place] =
          position == nowhere ? 0 : taps.linear + position;
  }
};

template <class S>
__global__ void __launch_bounds__(block_threads, tuning::fused_blocks)
    fused_kernel(const __grid_constant__ gm_taps taps,
                 const __grid_constant__ Layout layout) {
  extern __shared__ uint4 memory[];
  const Block<S> block(taps, layout, memory);
  block.load();
  __syncthreads();
  for (uint32_t level = 1; level < layout.levels; level++) {
    block.make_level(level);
    __syncthreads();
  }
  block.search();
}

template <class Key> bool suits_keys(const gm_footprint &footprint) {
  const gm_filter_dim *dim = footprint.dim;
  const Layout layout =
      Layout::of<Key>(dim, footprint.lengths, footprint.tap_count);
  // Loading the cells must cost less than the loads that it saves.
  return layout.cells <= fused_columns * fused_lines<Key> *
                             footprint.tap_count /
                             tuning::fused_taps_per_cell &&
         layout.template shared_bytes<Key>() <= max_shared_bytes();
}

} // namespace

bool suits_fused_taps(const gm_footprint &footprint,
                      gm_element_type element_type) {
  const gm_filter_dim *dim = footprint.dim;
  const auto suits = [](gm_filter_dim of) {
    return of.stride == 1 && of.width <= tuning::fused_max_width &&
           of.outputs >= fused_columns / 2;
  };
  if (!footprint.has_taps || footprint.rank != GM_AXES ||
      footprint.run_dim != 0 || !suits(dim[0]) || !suits(dim[1]) ||
      dim[2].width != 1 || dim[2].stride != 1)
    return false;
  return gm_element_bytes(element_type) <= sizeof(uint32_t)
             ? suits_keys<uint32_t>(footprint)
             : gm_element_bytes(element_type) == sizeof(uint64_t) &&
                   suits_keys<uint64_t>(footprint);
}

cudaError_t launch_fused_taps(const gm_taps &taps, cudaStream_t stream) {
  return with_scanner(taps.order.element_type, [&](auto scanner) {
    using S = decltype(scanner);
    using Key = typename S::Key;
    if constexpr (sizeof(Key) <= sizeof(uint64_t)) {
      const Layout layout =
          Layout::of<Key>(taps.dim, taps.lengths, taps.tap_count);
      return launch(fused_kernel<S>,
                    taps.dim[2].outputs * layout.blocks_across *
                        layout.blocks_down,
                    layout.template shared_bytes<Key>(), stream, taps, layout);
    } else {
      return cudaErrorInvalidValue;
    }
  });
}

} // namespace gm
