// transform (A + B) and transform (A - B), formed in registers.  The operands
// have unlike alignments and may be broadcast, so loads are of single elements,
// and a block is a box of threads that follows the order of memory: across the
// slices, then down the rows, then on to further pages or parts.

#include "kernels/reduce/pass.cuh"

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

struct Box {
  uint32_t slices, rows, units; // a unit is one part of one page
  uint32_t per_page;            // boxes side by side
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
};

// The best of the rows `row`, `row + step`, ..., with `batch` loads in flight.
template <class R, unsigned batch, class Elements>
__device__ __forceinline__ typename R::Candidate
search(const Start<Elements> &start, uint32_t row, uint32_t step,
       gm_order order) {
  const Elements &elements = start.elements;
  auto best = R::Candidate::none();
  const auto take_batch = [&](bool whole) {
    decltype(elements.a(0)) a[batch], b[batch];
#pragma unroll
    for (unsigned k = 0; k < batch; k++)
      if (whole || row + k * step < start.rows) {
        a[k] = elements.a(row + k * step);
        b[k] = elements.b(row + k * step);
      }
#pragma unroll
    for (unsigned k = 0; k < batch; k++)
      if (whole || row + k * step < start.rows)
        best.offer(R::rank(elements.value(a[k], b[k]), row + k * step, order));
  };
#pragma unroll 1
  for (; row + (batch - 1) * step < start.rows; row += batch * step)
    take_batch(true);
  if (row < start.rows)
    take_batch(false);
  return best;
}

template <class R, class Real, Form form>
__global__ void __launch_bounds__(block_threads, tuning::fused_resident_blocks)
    fused_kernel(Pass pass, Expression expression, Box box, Team team) {
  using Candidate = typename R::Candidate;
  using Elements = Slice<Real, form, typename R::Element>;
  constexpr unsigned batch =
      tuning::fused_loads_in_flight / (form == Form::real ? 1 : 2);
  __shared__ Candidate table[block_threads];

  // Calls `use (output, start)` for a column of the box, if it is in the array.
  const auto with_start = [&](uint32_t across, uint32_t unit, auto use) {
    const uint32_t slice = blockIdx.x % box.per_page * box.slices + across;
    unit += blockIdx.x / box.per_page * box.units;
    if (slice >= pass.stride || unit >= pass.count * pass.parts)
      return;
    const uint32_t page = unit / pass.parts;
    const uint32_t row = unit % pass.parts * pass.part_length;
    const auto offset = [&](Operand x) {
      return slice * x.slice_step + row * x.row_step + page * x.page_step;
    };
    use(unit * pass.stride + slice,
        Start<Elements>{
            {expression, offset(expression.a), offset(expression.b)},
            0,
            row,
            min(pass.part_length, pass.length - row)});
  };

  Candidate mine = Candidate::none();
  if (threadIdx.x < box.slices * box.rows * box.units)
    with_start(threadIdx.x % box.slices, threadIdx.x / (box.slices * box.rows),
               [&](uint32_t, const Start<Elements> &start) {
                 with_method_fixed(pass.order, [&](gm_order order) {
                   mine = search<R, batch>(start,
                                           threadIdx.x / box.slices % box.rows,
                                           box.rows, order);
                 });
               });
  table[threadIdx.x] = mine;
  __syncthreads();

  team.reduce_each<Candidate>(
      box.slices * box.units,
      [&](uint32_t column) {
        const Candidate *top = table +
                               column / box.slices * box.slices * box.rows +
                               column % box.slices;
        Candidate best = Candidate::none();
        for (uint32_t row = team.lane(); row < box.rows; row += team.size())
          best.merge(top[row * box.slices]);
        return best;
      },
      [&](uint32_t column, Candidate winner) {
        with_start(column % box.slices, column / box.slices,
                   [&](uint32_t output, const Start<Elements> &start) {
                     write_results<R>(pass, output, start, winner);
                   });
      });
}

Box choose_box(const Pass &pass) {
  const uint32_t narrowest =
      std::min<uint32_t>(pass.stride, tuning::fused_box_slices);
  const uint32_t rows =
      std::clamp<uint32_t>(pass.length / tuning::fused_rows_per_thread, 1,
                           block_threads / narrowest);
  const uint32_t slices = std::min(block_threads / rows, pass.stride);
  return {slices, rows, block_threads / (slices * rows),
          uint32_t(gm_ceil_div(pass.stride, slices))};
}

template <class Real, gm_kind real_kind, gm_kind complex_kind>
auto choose_kernel(const gm_source &source, bool both) {
  using R = Ranking<real_kind>;
  using C = Ranking<complex_kind>;
  if (gm_is_rough(&source))
    return both ? fused_kernel<Bounds<C, true>, Real, Form::modulus>
                : fused_kernel<C, Real, Form::modulus>;
  if (gm_has_complex(&source))
    return both ? fused_kernel<Bounds<R>, Real, Form::power>
                : fused_kernel<R, Real, Form::power>;
  return both ? fused_kernel<Bounds<R>, Real, Form::real>
              : fused_kernel<R, Real, Form::real>;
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
  const Box box = choose_box(pass);
  const bool single =
      pass.order.kind == GM_REAL32 || pass.order.kind == GM_COMPLEX32;
  const auto kernel =
      single
          ? choose_kernel<float, GM_REAL32, GM_COMPLEX32>(source, pass.both())
          : choose_kernel<double, GM_REAL64, GM_COMPLEX64>(source, pass.both());
  const Expression expression{operand_of(source.operand[0]),
                              operand_of(source.operand[1]), source.minus,
                              source.transform};
  return launch(kernel,
                box.per_page * gm_ceil_div(pass.count * pass.parts, box.units),
                0, stream, pass, expression, box,
                Team::at_most(std::min(block_threads / (box.slices * box.units),
                                       box.rows)));
}

} // namespace gm
