// Reducing an expression as the interpreter computes it.

#include "kernels/common/interpreter.cuh"
#include "kernels/reduce/box.cuh"
#include "ops/evaluate.h"

namespace gm {
namespace {

using tuning::interpreted_rows;

template <class Real, class Element> struct InterpretedSlice {
  const gm_program &program;
  size_t slice, first_row, page;

  __device__ static Element bits_of(Real value) {
    Element element;
    memcpy(&element, &value, sizeof element);
    return element;
  }

  // Needed only for a winner that its key does not give away: a zero or a NaN.
  __device__ __forceinline__ Element operator()(uint32_t row) const {
    InterpreterMemory<Real, 1> memory(program, slice, first_row, page);
    Real value[1] = {};
    Interpreter<Real, 1>{program, memory, row, 1, row}.run(0, program.end[0],
                                                           value);
    return bits_of(value[0]);
  }

  template <class R>
  __device__ __forceinline__ typename R::Candidate
  search(uint32_t rows, uint32_t row, uint32_t step, gm_order order) const {
    InterpreterMemory<Real, interpreted_rows<Real>> memory(program, slice,
                                                           first_row, page);
    auto best = R::Candidate::none();
#pragma unroll 1
    for (; row < rows; row += interpreted_rows<Real> * step) {
      Real values[interpreted_rows<Real>] = {};
      Interpreter<Real, interpreted_rows<Real>>{program, memory, row, step,
                                                rows - 1}
          .run(0, program.end[0], values);
      with_method_fixed(order, [&](gm_order order) {
#pragma unroll
        for (unsigned k = 0; k < interpreted_rows<Real>; k++)
          if (row + k * step < rows)
            best.offer(R::rank(bits_of(values[k]), row + k * step, order));
      });
    }
    return best;
  }
};

template <class Real, class Element> struct Interpreted {
  gm_program program;
  gm_box box;

  __device__ InterpretedSlice<Real, Element> slice(uint32_t slice, uint32_t row,
                                                   uint32_t page) const {
    return {program, box.slice + slice, box.row + row, box.page + page};
  }
};

template <class Real, gm_kind kind>
cudaError_t launch_in(const Pass &pass, const gm_source &source,
                      cudaStream_t stream) {
  using R = Ranking<kind>;
  const Interpreted<Real, typename R::Element> interpreted{
      *source.program, gm_unformed_box(&source.operand[0])};
  return pass.both() ? launch_box<Bounds<R>>(pass, interpreted, stream)
                     : launch_box<R>(pass, interpreted, stream);
}

} // namespace

cudaError_t launch_program(const Pass &pass, const gm_source &source,
                           cudaStream_t stream) {
  return source.program->in_single
             ? launch_in<float, GM_REAL32>(pass, source, stream)
             : launch_in<double, GM_REAL64>(pass, source, stream);
}

} // namespace gm
