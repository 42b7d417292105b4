// What the kernels for fused filters share (see gm_fused).  A block takes a
// rectangle of outputs in one page.  Its patch is the part of the input that
// their windows cover, and it keeps the keys of that patch in shared memory,
// one to a cell.
//
// The first dimension is called x and the second y.  A line is the elements
// that have the same y, which are contiguous.

#pragma once

#include "kernels/common/box.cuh"
#include "kernels/common/scanner.cuh"
#include "ops/filter/filter.h"

namespace gm {

// Coordinates are unsigned, so that one comparison checks both ends.
struct Point {
  uint32_t x, y;
};

// How the pages of a filter are divided among blocks.
struct Patches {
  Point extent, outputs, window;
  Point first;         // where the window of a page's first output starts
  Point block_outputs; // of a whole rectangle
  Point size;          // of a patch, with whole batches of lines
  Divisor pitch;       // cells from one line of a patch to the next
  Divisor blocks_along_x, blocks_along_y;
  uint32_t pages;

  // A warp loads `batch` lines at once.  `pad` turns the length of a patch's
  // lines into their pitch.
  template <class Pad>
  Patches(const gm_footprint &footprint, Point rectangle, uint32_t batch,
          Pad pad)
      : extent(in_plane(footprint, &gm_filter_dim::extent)),
        outputs(in_plane(footprint, &gm_filter_dim::outputs)),
        window(in_plane(footprint, &gm_filter_dim::width)),
        first(in_plane(footprint, &gm_filter_dim::first)),
        block_outputs(rectangle), size{rectangle.x + window.x - 1,
                                       uint32_t(gm_round_up(
                                           rectangle.y + window.y - 1, batch))},
        pitch(pad(size.x)), blocks_along_x(gm_ceil_div(outputs.x, rectangle.x)),
        blocks_along_y(gm_ceil_div(outputs.y, rectangle.y)),
        pages(footprint.dim[GM_PAGES].outputs) {}

  size_t blocks() const {
    return size_t{pages} * blocks_along_x * blocks_along_y;
  }
  __host__ __device__ uint32_t cells() const { return pitch * size.y; }

  // This is large for a wide window, or for pages much smaller than a patch.
  double cells_per_output() const {
    return double(cells()) * blocks_along_x * blocks_along_y / outputs.x /
           outputs.y;
  }

private:
  template <class Field>
  static Point in_plane(const gm_footprint &footprint, Field field) {
    return {uint32_t(footprint.dim[0].*field),
            uint32_t(footprint.dim[1].*field)};
  }
};

// The patch of this thread's block.
template <class S> class Patch {
public:
  using Key = typename S::Key;
  using Element = typename S::Element;

  // The key of a cell that lies outside the array.  An element can have it too.
  static constexpr Key worst = ~Key{0};

  // The position of the winner of a window that has no element.
  static constexpr uint32_t nowhere = UINT32_MAX;

  Key *const keys;

  __device__ Patch(const gm_fused &filter, const Patches &patches)
      : keys(shared_memory()), filter(filter), patches(patches),
        order(gm_by_value(filter.order)), page(blockIdx.x) {
    first_output.x =
        patches.blocks_along_x.split(page) * patches.block_outputs.x;
    first_output.y =
        patches.blocks_along_y.split(page) * patches.block_outputs.y;
  }

  // The warps take turns at a batch of lines, 32 cells wide.  A barrier must
  // follow.
  template <unsigned batch> __device__ void load() const {
    Point cell{threadIdx.x % warp_threads, threadIdx.x / warp_threads * batch};
#pragma unroll 1
    for (;; cell.y += block_threads / warp_threads * batch) {
      for (; cell.y >= patches.size.y; cell.y -= patches.size.y)
        cell.x += warp_threads;
      if (cell.x >= patches.size.x)
        return;
      // The loads are unconditional, so all are issued before one is used.
      const Point first = in_page(cell);
      const Element *column =
          elements() + position_of({min(first.x, patches.extent.x - 1), 0});
      Element loaded[batch];
      unrolled<batch>([&](unsigned k) {
        loaded[k] = __ldg(column + min(first.y + k, patches.extent.y - 1) *
                                       patches.extent.x);
      });
      Key *to = keys + cell.y * patches.pitch + cell.x;
      unrolled<batch>([&](unsigned k) {
        const Key key = S::R::key(loaded[k], order);
        to[k * patches.pitch] = contains({first.x, first.y + k}) ? key : worst;
      });
    }
  }

  __device__ Point in_page(Point cell) const {
    return {patches.first.x + first_output.x + cell.x,
            patches.first.y + first_output.y + cell.y};
  }
  __device__ bool contains(Point point) const {
    return (point.x < patches.extent.x) & (point.y < patches.extent.y);
  }

  __device__ uint32_t position_of(Point point) const {
    return (page * patches.extent.y + point.y) * patches.extent.x + point.x;
  }

  // Writes the winners of one x in consecutive lines.  `output` counts from the
  // block's first.  If `may_be_empty`, a position may be `nowhere`.
  template <bool may_be_empty, unsigned count>
  __device__ void store(Point output,
                        const WideCandidate<Key> (&winners)[count]) const {
    output = {first_output.x + output.x, first_output.y + output.y};
    const Point all = patches.outputs;
    const int lines = output.x < all.x ? int(all.y - output.y) : 0;
    const auto is_empty = [&](unsigned k) {
      return may_be_empty && winners[k].position() == nowhere;
    };
    const auto write = [&](auto *to, auto value) {
      to += (page * all.y + output.y) * all.x + output.x;
      unrolled<count>([&](int k) {
        const auto result = value(k);
        if (k < lines)
          to[k * all.x] = result;
      });
    };

    // Few keys cannot be inverted, so all the winners share one branch that
    // loads the elements again.
    Element values[count];
    bool must_fetch = false;
    unrolled<count>([&](unsigned k) {
      values[k] = S::R::element(
          typename S::R::Key(winners[k].key()),
          [&] { return Element(must_fetch = true); }, order);
      must_fetch |= is_empty(k);
    });
    if (must_fetch)
      unrolled<count>([&](int k) {
        values[k] = is_empty(k) || k >= lines
                        ? Element(filter.fill)
                        : elements()[winners[k].position()];
      });
    write(static_cast<Element *>(filter.out.data),
          [&](unsigned k) { return values[k]; });
    if (filter.out.indices)
      write(filter.out.indices, [&](unsigned k) {
        return is_empty(k) ? 0 : filter.linear + winners[k].position();
      });
  }

private:
  const gm_fused &filter;
  const Patches &patches;
  const gm_order order;
  uint32_t page;
  Point first_output;

  __device__ static Key *shared_memory() {
    extern __shared__ uint4 memory[];
    return reinterpret_cast<Key *>(memory);
  }

  __device__ const Element *elements() const {
    return static_cast<const Element *>(filter.in.data);
  }
};

// Calls `body (Scanner {})`, unless the keys are too wide for a patch.
template <class Result, class Body>
Result with_patch_scanner(gm_element_type exact, Result refusal, Body body) {
  with_scanner(exact, [&](auto scanner) {
    if constexpr (sizeof(typename decltype(scanner)::Key) <= sizeof(uint64_t))
      refusal = body(scanner);
    return cudaSuccess;
  });
  return refusal;
}

// The kernels, in masks.cu and sweeps.cu.
bool suits_sweeps(const gm_footprint &footprint, gm_element_type element_type);
bool suits_masks(const gm_footprint &footprint, gm_element_type element_type);
cudaError_t launch_sweeps(const gm_fused &filter, cudaStream_t stream);
cudaError_t launch_masks(const gm_fused &filter, cudaStream_t stream);

} // namespace gm
