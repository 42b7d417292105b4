// Computes an expression and stores its elements.  A block takes a box of
// slices and rows (see common/box.cuh).  A thread runs the interpreter on its
// share of the rows of one slice, several rows at a time.

#include "kernels/evaluate/evaluate.h"

#include "kernels/common/interpreter.cuh"

namespace gm {
namespace {

// Rows are numbered in 32 bits, and a block's rows may extend past the end.
constexpr size_t max_elements = size_t{1} << 30;

template <class W>
__global__ void __launch_bounds__(block_threads, tuning::storing_blocks<W>)
    evaluate_kernel(const __grid_constant__ Decoded program, Boxes boxes,
                    void *out) {
  using Machine = Interpreter<typename W::Real, W::count, W::folds>;
  const Place place = boxes.own_place();
  Record<W> record;
  Machine machine(program, record.start(program), boxes.rows, place.own_rows);
  machine.start(place);
  const uint32_t row = place.page * boxes.axis + place.part_start + place.first;
  const uint32_t first = (row * boxes.inner + place.slice) * program.components;
  const uint32_t stride = boxes.rows * boxes.inner * program.components;
#pragma unroll 1
  for (; machine.has(0); machine.end_round()) {
    typename Machine::Values values = {};
#pragma unroll 1
    for (uint32_t half = 0; half < program.components; half++) {
      machine.run(half ? program.end[0] : 0, program.end[half], values);
      Machine::with_class(program.result, [&](auto stored) {
        using Stored = decltype(stored);
        Stored *to = static_cast<Stored *>(out) +
                     (first + machine.rows_done() * stride + half);
        unrolled<W::count>([&](unsigned k) {
          if (machine.has(k))
            to[size_t{stride} * k] = Stored(values[k]);
        });
      });
    }
  }
}

template <class W>
cudaError_t launch_evaluate(const gm_program &program, gm_box whole, void *out,
                            cudaStream_t stream) {
  const gm_shape shape = whole.shape;
  const size_t rounds = tuning::evaluate_rounds<W>;
  const Box box = Box::choose<W>(shape, rounds);
  const Boxes boxes(box, shape, box.rows * W::count * rounds);
  const Decoded decoded = Decoded::of<W>(program, whole, box.rows);
  return launch(evaluate_kernel<W>, boxes.blocks(), W::shared_bytes(decoded),
                stream, decoded, boxes, out);
}

} // namespace
} // namespace gm

cudaError_t gm_kernels_evaluate(const gm_program *program, gm_box box,
                                void *out, const gm_arena *workspace,
                                cudaStream_t stream) {
  GM_CHECK_LIMIT(gm_elements(box.shape) <= gm::max_elements);
  if (gm_only_measures(workspace))
    return cudaSuccess;
  return gm::with_width(*program, box.shape.axis, [&](auto width) {
    return gm::launch_evaluate<decltype(width)>(*program, box, out, stream);
  });
}
