// Storing an expression.

#include "kernels/evaluate/evaluate.h"

#include "kernels/common/interpreter.cuh"

namespace gm {
namespace {

// Rows are numbered in 32 bits, and may be a part past the end.
constexpr size_t max_elements = size_t{1} << 30;

template <class W>
__global__ void __launch_bounds__(block_threads, W::resident_blocks)
    evaluate_kernel(const __grid_constant__ Decoded program, Parts parts,
                    Box box, void *out) {
  using Machine = Interpreter<typename W::Real, W::count>;
  const Part part = parts.under(box, box.own_column());
  Record<W> record;
  Machine machine(program, record.start(program), part, box.own_row(),
                  box.rows);
  const uint32_t apart = box.rows * parts.stride * program.parts;
  const uint32_t first =
      ((part.page * parts.length + part.row + box.own_row()) * parts.stride +
       part.slice) *
      program.parts;
#pragma unroll 1
  for (uint32_t done = 0; done * box.rows < parts.part_length;
       done += W::count) {
    machine.begin_round(done);
    typename Machine::Values values = {};
#pragma unroll 1
    for (uint32_t half = 0; half < program.parts; half++) {
      machine.run(half ? program.end[0] : 0, program.end[half], values);
      Machine::with_class(program.result, [&](auto stored) {
        using Stored = decltype(stored);
        Stored *to = static_cast<Stored *>(out) + (first + done * apart + half);
        unrolled<W::count>([&](unsigned k) {
          if (machine.has(k))
            to[size_t{apart} * k] = Stored(values[k]);
        });
      });
    }
  }
}

template <class W>
cudaError_t launch_evaluate(const gm_program &program, gm_box whole, void *out,
                            cudaStream_t stream) {
  const gm_shape shape = whole.shape;
  const size_t rounds = tuning::evaluate_rounds<W::wide>;
  const Box box = Box::choose(shape, W::count, rounds);
  const size_t part_length =
      gm_least(box.rows * W::count * rounds, shape.length);
  const Parts parts{uint32_t(shape.stride), uint32_t(shape.length),
                    uint32_t(shape.count), uint32_t(part_length),
                    uint32_t(gm_ceil_div(shape.length, part_length))};
  const Decoded decoded =
      Decoded::of<typename W::Real>(program, whole, W::count, box.rows);
  return launch(evaluate_kernel<W>, box.blocks(shape.count * parts.parts),
                W::shared_bytes(decoded), stream, decoded, parts, box, out);
}

} // namespace
} // namespace gm

cudaError_t gm_kernels_evaluate(const gm_program *program, gm_box box,
                                void *out, const gm_arena *workspace,
                                cudaStream_t stream) {
  GM_CHECK_LIMIT(gm_elements(box.shape) <= gm::max_elements);
  if (gm_only_counts(workspace))
    return cudaSuccess;
  return gm::with_width(*program, box.shape.length, [&](auto width) {
    return gm::launch_evaluate<decltype(width)>(*program, box, out, stream);
  });
}
