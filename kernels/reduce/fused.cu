// transform (A + B) and transform (A - B), formed in registers.

#include "kernels/reduce/box.cuh"

namespace gm {
namespace {

struct Operand {
  const void *data; // null for a missing B
  uint32_t slice_step, row_step, page_step;
  bool complex;
};

struct Expression {
  Operand a, b;
  bool minus;
  gm_transform transform;
};

enum class Form { real, power, modulus };

template <class Real> struct alignas(2 * sizeof(Real)) Number { Real re, im; };

// These are never contracted, so each rounds as Octave's operation does.
__device__ float times(float a, float b) {
  return __fmul_rn(a, b);
}
__device__ double times(double a, double b) {
  return __dmul_rn(a, b);
}

// One slice of the expression, from some row on.
template <class Real, Form form, class Element> struct Slice {
  Expression expression;
  uint32_t a_offset, b_offset;

  __device__ static Number<Real> load(Operand operand, uint32_t offset) {
    if (form != Form::real && operand.complex)
      return static_cast<const Number<Real> *>(operand.data)[offset];
    return {static_cast<const Real *>(operand.data)[offset], 0};
  }
  __device__ Number<Real> a(uint32_t row) const {
    return load(expression.a, a_offset + row * expression.a.row_step);
  }
  __device__ Number<Real> b(uint32_t row) const {
    if (!expression.b.data)
      return {0, 0};
    return load(expression.b, b_offset + row * expression.b.row_step);
  }

  // Without B there is a transform, which hides what adding zero does to -0.
  __device__ Element value(Number<Real> a, Number<Real> b) const {
    const Real sign = expression.minus ? -1 : 1;
    Number<Real> z = {fma(sign, b.re, a.re), fma(sign, b.im, a.im)};
    if constexpr (form == Form::power)
      z.re = times(z.re, z.re) + times(z.im, z.im);
    else if constexpr (form == Form::modulus) {
      if (isinf(z.re) || isinf(z.im)) // the modulus is Inf even beside a NaN
        z = {INFINITY, 0};
    } else if (expression.transform != GM_IDENTITY)
      z.re = times(fabs(z.re),
                   expression.transform == GM_ABS ? Real{1} : fabs(z.re));
    Element element;
    memcpy(&element, &z, sizeof element);
    return element;
  }
  __device__ Element operator()(uint32_t row) const {
    return value(a(row), b(row));
  }

  template <class R>
  __device__ __forceinline__ typename R::Candidate
  search(uint32_t rows, uint32_t row, uint32_t step, gm_order order) const {
    constexpr unsigned batch =
        tuning::fused_loads_in_flight / (form == Form::real ? 1 : 2);
    auto best = R::Candidate::none();
    with_method_fixed(order, [&](gm_order order) {
      const auto take_batch = [&](bool whole) {
        Number<Real> left[batch], right[batch];
#pragma unroll
        for (unsigned k = 0; k < batch; k++)
          if (whole || row + k * step < rows) {
            left[k] = a(row + k * step);
            right[k] = b(row + k * step);
          }
#pragma unroll
        for (unsigned k = 0; k < batch; k++)
          if (whole || row + k * step < rows)
            best.offer(
                R::rank(value(left[k], right[k]), row + k * step, order));
      };
#pragma unroll 1
      for (; row + (batch - 1) * step < rows; row += batch * step)
        take_batch(true);
      if (row < rows)
        take_batch(false);
    });
    return best;
  }
};

template <class Real, Form form, class Element> struct Fused {
  Expression expression;

  __device__ Slice<Real, form, Element> slice(uint32_t slice, uint32_t row,
                                              uint32_t page) const {
    const auto offset = [&](Operand x) {
      return slice * x.slice_step + row * x.row_step + page * x.page_step;
    };
    return {expression, offset(expression.a), offset(expression.b)};
  }
};

template <class R, class Real, Form form>
cudaError_t launch_form(const Pass &pass, Expression expression,
                        cudaStream_t stream) {
  const Fused<Real, form, typename R::Element> source{expression};
  return pass.both() ? launch_box<Bounds<R, form == Form::modulus>>(
                           pass, source, stream)
                     : launch_box<R>(pass, source, stream);
}

template <class Real, gm_kind real_kind, gm_kind complex_kind>
auto choose_form(const gm_source &source) {
  using R = Ranking<real_kind>;
  return gm_is_rough(&source)
             ? launch_form<Ranking<complex_kind>, Real, Form::modulus>
         : gm_has_complex(&source) ? launch_form<R, Real, Form::power>
                                   : launch_form<R, Real, Form::real>;
}

Operand operand_of(const gm_view &x) {
  return {x.data, uint32_t(x.step[GM_SLICES]), uint32_t(x.step[GM_ROWS]),
          uint32_t(x.step[GM_PAGES]), gm_is_complex(x.kind)};
}

} // namespace

uint32_t fused_part_length(const Pass &pass) {
  const Box box = choose_box(pass);
  return choose_part_length(pass, box.slices * pass.element_bytes(),
                            tuning::fused_part_bytes,
                            box.rows * tuning::fused_loads_in_flight);
}

cudaError_t launch_fused(const Pass &pass, const gm_source &source,
                         cudaStream_t stream) {
  if (source.program)
    return launch_program(pass, source, stream);
  const bool single =
      pass.order.kind == GM_REAL32 || pass.order.kind == GM_COMPLEX32;
  const auto launcher =
      single ? choose_form<float, GM_REAL32, GM_COMPLEX32>(source)
             : choose_form<double, GM_REAL64, GM_COMPLEX64>(source);
  return launcher(pass,
                  {operand_of(source.operand[0]), operand_of(source.operand[1]),
                   source.minus, source.transform},
                  stream);
}

} // namespace gm
