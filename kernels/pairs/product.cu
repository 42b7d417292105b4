// The min-plus product on the device.  A block computes one rectangle of the
// output with the loop of register_tile.cuh, and each thread keeps a few of its
// scores in registers. (A score is a sum, negated when the maximum is wanted.)
//
// Tracking an index would double the inner loop's work.  So scores_kernel only
// records the k-block in which each score last improved, and finish_kernel
// searches that k-block for the winner.

#include "kernels/pairs/pairs.h"
#include "kernels/pairs/register_tile.cuh"

namespace gm {
namespace {

constexpr size_t max_elements = size_t{1} << 31; // in any one array

// An operand converted to scores and packed into panels for RegisterTile, page
// after page.
template <class Real> struct Packed {
  Real *data;
  uint32_t panels, pages;

  __host__ __device__ size_t elements(unsigned width, size_t depth) const {
    return size_t{pages} * panels * depth * width;
  }
  __device__ const Real *panel(unsigned width, uint32_t depth, uint32_t number,
                               uint32_t page) const {
    return data +
           size_t{(pages > 1 ? page * panels : 0) + number} * depth * width;
  }
};

// A product with too few register tiles to fill the device is also split along
// its depth (split-K), into ranges called parts.
template <class Real> struct Plan {
  Packed<Real> left, right;
  uint32_t depth, part_depth, parts;
  uint32_t outputs;
  Real *scores;     // an array like the output for each part
  uint32_t *starts; // the first k of the k-block that gave each score
};

// A thread writes one element of packed operand `number`, padding with zeros.
template <class Real, unsigned number>
__global__ void pack_kernel(const __grid_constant__ gm_product product,
                            Packed<Real> packed) {
  constexpr unsigned width =
      number == 0 ? RegisterTile<Real>::left : RegisterTile<Real>::right;
  const uint32_t depth = gm_depth(&product), element = thread_number();
  if (element >= packed.elements(width, depth))
    return;
  const uint32_t k = element / width % depth, panel = element / width / depth;
  const uint32_t line = panel % packed.panels * width + element % width;
  Real score = 0;
  if (line < product.out.extent[number])
    score = Real(product.sign *
                 gm_operand_at(&product, number, number == 0 ? line : k,
                               number == 0 ? k : line, panel / packed.panels));
  packed.data[element] = score;
}

template <class Real>
__global__ void __launch_bounds__(block_threads)
    scores_kernel(const __grid_constant__ gm_product product, Plan<Real> plan) {
  using P = RegisterTile<Real>;
  uint32_t block = blockIdx.x;
  const auto split = [&](uint32_t count) {
    const uint32_t remainder = block % count;
    block /= count;
    return remainder;
  };
  const uint32_t left = split(plan.left.panels),
                 right = split(plan.right.panels), part = split(plan.parts),
                 page = block;
  const uint32_t first = part * plan.part_depth;

  typename P::Results running, best;
  uint32_t starts[P::own_right][P::own_left] = {};
  const Real low = Real(product.low), high = Real(product.high);
  P::each([&](unsigned j, unsigned i) { running[j][i] = best[j][i] = high; });
  P::template sweep<tuning::product_unrolling>(
      plan.left.panel(P::left, plan.depth, left, page) +
          size_t{first} * P::left,
      plan.right.panel(P::right, plan.depth, right, page) +
          size_t{first} * P::right,
      1, min(plan.part_depth, plan.depth - first), tuning::product_layers,
      running, [](Real score, Real a, Real b) { return lower(score, a + b); },
      [&](uint32_t start) {
        if (isfinite(low))
          P::each([&](unsigned j, unsigned i) {
            running[j][i] = running[j][i] < low ? low : running[j][i];
          });
        P::each([&](unsigned j, unsigned i) {
          starts[j][i] =
              running[j][i] < best[j][i] ? first + start : starts[j][i];
          best[j][i] = running[j][i];
        });
      });

  const gm_shape shape = gm_shape_of(&product.out);
  P::each([&](unsigned j, unsigned i) {
    const uint32_t row = left * P::left + P::left_place(i),
                   column = right * P::right + P::right_place(j);
    const uint32_t place =
        part * plan.outputs +
        (page * uint32_t(shape.axis) + column) * uint32_t(shape.inner) + row;
    if (row < shape.inner && column < shape.axis) {
      plan.scores[place] = best[j][i];
      plan.starts[place] = starts[j][i];
    }
  });
}

// A thread picks the best part for one output, and writes that output.
template <class Real>
__global__ void finish_kernel(const __grid_constant__ gm_product product,
                              Plan<Real> plan) {
  const uint32_t output = thread_number();
  if (output >= plan.outputs)
    return;
  uint32_t winner = output;
  for (uint32_t part = 1, place = output; part < plan.parts; part++) {
    place += plan.outputs;
    winner = plan.scores[place] < plan.scores[winner] ? place : winner;
  }
  const uint32_t rows = product.out.extent[GM_SLICES],
                 columns = product.out.extent[GM_ROWS];
  gm_finish_product(
      &product,
      {output % rows, output / rows % columns, output / rows / columns, {}},
      plan.scores[winner], plan.starts[winner], false);
}

template <class Real>
cudaError_t multiply(const gm_product &product, gm_arena *workspace,
                     cudaStream_t stream) {
  using P = RegisterTile<Real>;
  static_assert(tuning::product_layers <= P::max_layers);
  const gm_shape shape = gm_shape_of(&product.out);
  const size_t depth = gm_depth(&product);
  GM_CHECK_LIMIT(gm_elements(shape) <= max_elements && depth <= max_elements);

  Plan<Real> plan{};
  plan.left = {nullptr, uint32_t(gm_ceil_div(shape.inner, P::left)),
               uint32_t(product.operand[0].extent[GM_PAGES])};
  plan.right = {nullptr, uint32_t(gm_ceil_div(shape.axis, P::right)),
                uint32_t(product.operand[1].extent[GM_PAGES])};
  const size_t lefts = plan.left.elements(P::left, depth),
               rights = plan.right.elements(P::right, depth);
  GM_CHECK_LIMIT(gm_max(lefts, rights) <= max_elements);
  const size_t register_tiles =
      size_t{plan.left.panels} * plan.right.panels * shape.outer;
  plan.depth = uint32_t(depth);
  plan.part_depth =
      uint32_t(gm_max(gm_ceil_div(depth, gm_ceil_div(tuning::product_min_blocks,
                                                     register_tiles)),
                      tuning::product_min_part));
  plan.parts = uint32_t(gm_ceil_div(depth, plan.part_depth));
  plan.outputs = uint32_t(gm_elements(shape));
  plan.left.data = take<Real>(workspace, lefts);
  plan.right.data = take<Real>(workspace, rights);
  plan.scores = take<Real>(workspace, size_t{plan.outputs} * plan.parts);
  plan.starts = take<uint32_t>(workspace, size_t{plan.outputs} * plan.parts);
  if (gm_only_measures(workspace))
    return cudaSuccess;

  GM_CUDA_TRY(launch(pack_kernel<Real, 0>, blocks_for(lefts), 0, stream,
                     product, plan.left));
  GM_CUDA_TRY(launch(pack_kernel<Real, 1>, blocks_for(rights), 0, stream,
                     product, plan.right));
  GM_CUDA_TRY(launch(scores_kernel<Real>, register_tiles * plan.parts, 0,
                     stream, product, plan));
  return launch(finish_kernel<Real>, blocks_for(plan.outputs), 0, stream,
                product, plan);
}

} // namespace
} // namespace gm

cudaError_t gm_kernels_product(const gm_product *product, gm_arena *workspace,
                               cudaStream_t stream) {
  return product->in_single ? gm::multiply<float>(*product, workspace, stream)
                            : gm::multiply<double>(*product, workspace, stream);
}
