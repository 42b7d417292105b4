// Storing an expression.  Threads are numbered in the order of memory: across
// the slices, then down the rows, then through the pages.  A thread's own rows
// lie as far apart as there are threads to a slice.

#include "kernels/evaluate/evaluate.h"

#include "kernels/common/interpreter.cuh"

namespace gm {
namespace {

using tuning::interpreted_rows;

// Threads are numbered in 32 bits, and rows may be a round past the end.
constexpr size_t max_elements = size_t{1} << 28;

template <class Stored, class Real>
__device__ __forceinline__ void
store(void *out, size_t place, size_t apart, unsigned count,
      const Real (&values)[interpreted_rows<Real>]) {
#pragma unroll
  for (unsigned k = 0; k < interpreted_rows<Real>; k++)
    if (k < count)
      static_cast<Stored *>(out)[place + k * apart] = Stored(values[k]);
}

template <class Real>
__global__ void __launch_bounds__(block_threads,
                                  tuning::interpreter_resident_blocks)
    evaluate_kernel(const __grid_constant__ gm_program program, gm_box box,
                    uint32_t slice_threads, void *out) {
  const uint32_t stride = uint32_t(box.shape.stride),
                 length = uint32_t(box.shape.length);
  const uint32_t thread = blockIdx.x * block_threads + threadIdx.x;
  const uint32_t slice = thread % stride,
                 page = thread / stride / slice_threads;
  if (page >= box.shape.count)
    return;
  InterpreterMemory<Real, interpreted_rows<Real>> memory(
      program, box.slice + slice, box.row, box.page + page);
#pragma unroll 1
  for (uint32_t row = thread / stride % slice_threads; row < length;
       row += interpreted_rows<Real> * slice_threads) {
    const Interpreter<Real, interpreted_rows<Real>> interpreter{
        program, memory, row, slice_threads, length - 1};
    const unsigned count = (length - 1 - row) / slice_threads + 1;
    const size_t place = (page * length + row) * stride + slice;
    Real values[interpreted_rows<Real>] = {};
#pragma unroll 1
    for (uint32_t part = 0; part < program.parts; part++) {
      interpreter.run(part ? program.end[0] : 0, program.end[part], values);
      switch (program.result) {
#define GM_CASE(name, type)                                                    \
  case name:                                                                   \
    store<type>(out, place * program.parts + part,                             \
                size_t{slice_threads} * stride * program.parts, count,         \
                values);                                                       \
    break;
        GM_FOR_EACH_STORED_CLASS(GM_CASE)
#undef GM_CASE
      default:
        __builtin_unreachable();
      }
    }
  }
}

} // namespace
} // namespace gm

cudaError_t gm_kernels_evaluate(const gm_program *program, gm_box box,
                                void *out, const gm_arena *workspace,
                                cudaStream_t stream) {
  using namespace gm;
  GM_CHECK_LIMIT(gm_elements(box.shape) <= max_elements);
  if (gm_only_counts(workspace))
    return cudaSuccess;
  const size_t rows =
      program->in_single ? interpreted_rows<float> : interpreted_rows<double>;
  const size_t slice_threads =
      gm_ceil_div(box.shape.length, rows * tuning::evaluate_rounds);
  return launch(
      program->in_single ? evaluate_kernel<float> : evaluate_kernel<double>,
      gm_ceil_div(gm_slices(box.shape) * slice_threads, block_threads), 0,
      stream, *program, box, uint32_t(slice_threads), out);
}
