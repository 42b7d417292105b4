// Filters an image by a mask in one kernel, which keeps the levels (see
// ops/filter/footprint.h) in shared memory.  patch.cuh explains the other
// terms.  A thread takes one output in each of several consecutive lines.
//
// The levels hold keys without positions, so a tap costs one load and one
// minimum.  Once an output's lowest key is known, a few more loads trace it
// back through the levels to its element.

#include "kernels/filter/patch.cuh"

namespace gm {
namespace {

using tuning::mask_outputs_x;

// The shortest level above the elements.  No tap is 2 long.
constexpr unsigned first_length = 4;

__host__ __device__ constexpr uint32_t level_of(uint32_t length) {
  uint32_t level = 0;
  for (; length >= first_length; length /= 2)
    level++;
  return level;
}

// Taps are tried in batches.  A batch holds the cell of each of its taps in the
// first output's window, counted from the start of level 0.  It is one word, so
// that one load from constant memory reads it.
struct Batch {
  static constexpr unsigned taps = 4, cell_bits = 16;
  uint64_t cells;

  __device__ uint32_t operator[](unsigned k) const {
    return uint16_t(cells >> k * cell_bits);
  }
};

// Each level has the shape of the patch, which is level 0.  Runs that cross the
// end of a line are computed too, and never read.
struct Layout : Patches {
  uint32_t levels, taps, batches;
  Batch batch[tuning::mask_max_taps / Batch::taps];

  template <class Key> static Layout of(const gm_footprint &footprint) {
    constexpr uint32_t outputs_y =
        block_threads / mask_outputs_x * tuning::mask_lines<Key>;
    return {{footprint,
             {mask_outputs_x, outputs_y},
             tuning::mask_loads_in_flight,
             [](uint32_t length) { return gm_round_up(length, first_length); }},
            1 + level_of(footprint.lengths),
            uint32_t(footprint.tap_count),
            uint32_t(gm_ceil_div(footprint.tap_count, Batch::taps)),
            {}};
  }

  size_t all_cells() const { return size_t{cells()} * levels; }

  // The last tap is repeated to fill its batch.
  void place_taps(const gm_footprint &footprint) {
    gm_tap listed[tuning::mask_max_taps];
    gm_list_taps(&footprint, listed);
    for (uint32_t k = 0; k < batches * Batch::taps; k++) {
      const gm_tap &tap = listed[std::min(k, taps - 1)];
      const uint64_t cell =
          level_of(tap.length) * cells() + tap.at[1] * pitch + tap.at[0];
      batch[k / Batch::taps].cells |= cell
                                      << k % Batch::taps * Batch::cell_bits;
    }
  }
};

template <class Key> __device__ Key lower(Key a, Key b) {
  return b < a ? b : a;
}

template <class S> class Levels {
public:
  using Key = typename S::Key;
  static constexpr unsigned lines = tuning::mask_lines<Key>;

  const Patch<S> patch;

  __device__ Levels(const gm_fused &filter, const Layout &layout)
      : patch(filter, layout), taps(filter.tap), layout(layout),
        keys(patch.keys) {}

  // Computes a level from the one below it.
  __device__ void make(uint32_t level) const {
    struct alignas(pack_bytes) Run {
      Key at[first_length];
    };
    const uint32_t runs = layout.cells() / first_length;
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
    const uint32_t x = threadIdx.x % mask_outputs_x,
                   y = threadIdx.x / mask_outputs_x * lines;
    const auto corner = [&](unsigned k) { return (y + k) * layout.pitch + x; };
    const Key *window[lines];
    Key best[lines];
    uint32_t best_batch[lines] = {};
    unrolled<lines>([&](unsigned k) {
      window[k] = kept_in_register(keys + corner(k));
      best[k] = patch.worst;
    });
#pragma unroll 1
    for (uint32_t number = 0; number < layout.batches; number++) {
      const Batch batch = layout.batch[number];
      unrolled<lines>([&](unsigned k) {
        Key key = best[k];
        unrolled<Batch::taps>(
            [&](unsigned t) { key = lower(key, window[k][batch[t]]); });
        best_batch[k] = key != best[k] ? number : best_batch[k];
        best[k] = key;
      });
    }

    uint32_t cell[lines];
    unrolled<lines>([&](unsigned k) {
      cell[k] = corner(k) +
                winning_tap(window[k], layout.batch[best_batch[k]], best[k]);
    });
    trace_to_elements(cell, best);
    WideCandidate<Key> winners[lines];
    bool has_worst = false;
    unrolled<lines>([&](unsigned k) {
      const uint32_t cell_x = layout.pitch.split(cell[k]);
      winners[k] = {best[k],
                    patch.position_of(patch.in_page({cell_x, cell[k]}))};
      has_worst |= best[k] == patch.worst;
    });
    if (has_worst)
      unrolled<lines>([&](unsigned k) {
        if (best[k] == patch.worst)
          winners[k].position_ = first_inside({x, y + k});
      });
    patch.template store<true>({x, y}, winners);
  }

private:
  const gm_tap *const taps;
  const Layout &layout;
  Key *const keys;

  // The cell of the first tap in a batch that has this key.
  __device__ static uint32_t winning_tap(const Key *window, Batch batch,
                                         Key key) {
    uint32_t cell = batch[Batch::taps - 1];
    for (unsigned t = Batch::taps - 1; t-- > 0;)
      cell = window[batch[t]] == key ? batch[t] : cell;
    return cell;
  }

  // Moves each cell down the levels, to the first element that has its key.
  __device__ void trace_to_elements(uint32_t (&cell)[lines],
                                    const Key (&key)[lines]) const {
    const uint32_t cells = layout.cells();
#pragma unroll 1
    for (uint32_t level = layout.levels - 1; level > 1; level--)
      unrolled<lines>([&](unsigned k) {
        if (cell[k] >= level * cells) {
          cell[k] -= cells;
          cell[k] += keys[cell[k]] != key[k] ? 1u << level : 0;
        }
      });
    if (layout.levels > 1)
      unrolled<lines>([&](unsigned k) {
        cell[k] -= cell[k] >= cells ? cells : 0;
        unrolled<first_length - 1>(
            [&](unsigned) { cell[k] += keys[cell[k]] != key[k]; });
      });
  }

  // If no key is better than the worst, the winner is the first element of the
  // window that lies in the array.
  __device__ uint32_t first_inside(Point output) const {
    const Point start = patch.in_page(output);
#pragma unroll 1
    for (const gm_tap *tap = taps; tap < taps + layout.taps; tap++) {
      const int x = int(start.x + tap->at[0]);
      const Point point{uint32_t(max(x, 0)), start.y + tap->at[1]};
      if (x + int(tap->length) > 0 && patch.contains(point))
        return patch.position_of(point);
    }
    return patch.nowhere;
  }
};

template <class S>
__global__ void __launch_bounds__(block_threads, tuning::mask_blocks)
    masks_kernel(const __grid_constant__ gm_fused filter,
                 const __grid_constant__ Layout layout) {
  const Levels<S> levels(filter, layout);
  levels.patch.template load<tuning::mask_loads_in_flight>();
  __syncthreads();
  for (uint32_t level = 1; level < layout.levels; level++) {
    levels.make(level);
    __syncthreads();
  }
  levels.search();
}

} // namespace

// Loading the cells must cost less than the loads that it saves.
bool suits_masks(const gm_footprint &footprint, gm_element_type element_type) {
  return with_patch_scanner(element_type, false, [&](auto scanner) {
    using Key = typename decltype(scanner)::Key;
    const Layout layout = Layout::of<Key>(footprint);
    return layout.cells_per_output() * tuning::mask_min_taps_per_cell <=
               footprint.tap_count &&
           footprint.tap_count <= tuning::mask_max_taps &&
           layout.all_cells() <=
               gm_min(UINT16_MAX, max_shared_bytes() / sizeof(Key));
  });
}

cudaError_t launch_masks(const gm_fused &filter, cudaStream_t stream) {
  return with_patch_scanner(
      filter.order.element_type, cudaErrorInvalidValue, [&](auto scanner) {
        using S = decltype(scanner);
        using Key = typename S::Key;
        Layout layout = Layout::of<Key>(*filter.footprint);
        layout.place_taps(*filter.footprint);
        return launch(masks_kernel<S>, layout.blocks(),
                      layout.all_cells() * sizeof(Key), stream, filter, layout);
      });
}

} // namespace gm
