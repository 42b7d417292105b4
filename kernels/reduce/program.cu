// Reducing an expression as the interpreter computes it.

#include "kernels/common/interpreter.cuh"
#include "kernels/reduce/pass.cuh"

namespace gm {
namespace {

// The elements of one round, as R ranks them.  If those are complex, the
// program ends in a hypot, and they are its two operands.
template <class R, class Real, unsigned count> struct Round {
  using Element = typename R::Element;

  Real a[count] = {}, b[R::complex ? count : 1];

  __device__ __forceinline__ Round(const Decoded &program,
                                   const Interpreter<Real, count> &machine) {
    machine.run(0, program.end[0] - R::complex, a);
    if constexpr (R::complex)
      machine.fetch(program.instruction[program.end[0] - 1], b);
  }

  __device__ static Element element_of(Real re, Real im) {
    // A modulus is Inf even beside a NaN.
    const bool infinite = R::complex && (isinf(re) || isinf(im));
    const Real parts[] = {infinite ? INFINITY : re, infinite ? 0 : im};
    Element element;
    memcpy(&element, parts, sizeof element);
    return element;
  }
  __device__ Element operator[](unsigned k) const {
    return element_of(a[k], R::complex ? b[k] : 0);
  }

  // The first that no other beats, skipping NaN, and its place.  Comparing
  // numbers takes a third of the instructions that keys do.
  template <class Holds>
  __device__ __forceinline__ Element best(Real worst, Holds holds,
                                          unsigned &place) const {
    Real value = worst;
    place = count;
    unrolled<count>([&](unsigned from_end) {
      const unsigned k = count - 1 - from_end;
      if (holds(a[k], value))
        value = a[k], place = k;
    });
    value = place == count ? a[0] : value;
    place %= count;
    return element_of(value, 0);
  }
};

template <class R, class W>
__device__ __forceinline__ typename R::Candidate
search(const Pass &pass, const Decoded &program, char *record, Part part,
       Box box) {
  using Real = typename W::Real;
  const uint32_t first = box.own_row();
  Interpreter<Real, W::count> machine(program, record, part, first, box.rows);
  const bool by_number =
      !R::both && !R::complex && !pass.order.by_magnitude && pass.order.nan_key;
  auto best = R::Candidate::none();
  // Every thread makes as many rounds, so the compiler knows that a warp agrees
  // on each instruction.
#pragma unroll 1
  for (uint32_t done = 0; done * box.rows < pass.part_length;
       done += W::count) {
    machine.begin_round(done);
    const Round<R, Real, W::count> round(program, machine);
    const auto offer = [&](auto element, unsigned k, gm_order order) {
      best.offer(R::rank(element, first + (done + k) * box.rows, order));
    };
    if (by_number && machine.has(W::count - 1)) {
      unsigned place;
      const auto element =
          pass.order.flip
              ? round.best(
                    -INFINITY, [](Real x, Real y) { return x >= y; }, place)
              : round.best(
                    INFINITY, [](Real x, Real y) { return x <= y; }, place);
      offer(element, place, pass.order);
      continue;
    }
    with_method_fixed(pass.order, [&](gm_order order) {
      unrolled<W::count>([&](unsigned k) {
        if (machine.has(k))
          offer(round[k], k, order);
      });
    });
  }
  return best;
}

// Computes a winner again if its key does not give it away, as for a zero.
template <class R, class Real> struct Recomputed {
  const Decoded &program;
  char *record;
  Part part;

  __device__ __forceinline__ typename R::Element
  operator()(uint32_t row) const {
    Interpreter<Real, 1> machine(program, record, part, row, 1);
    machine.begin_round(0);
    return Round<R, Real, 1>(program, machine)[0];
  }
};

template <class R, class W>
__global__ void __launch_bounds__(block_threads, W::resident_blocks)
    program_kernel(Pass pass, const __grid_constant__ Decoded program, Box box,
                   Team team) {
  using Candidate = typename R::Candidate;
  __shared__ Candidate table[block_threads];
  const Parts parts{pass.stride, pass.length, pass.count, pass.part_length,
                    pass.parts};
  Record<W> record;
  table[threadIdx.x] = search<R, W>(pass, program, record.start(program),
                                    parts.under(box, box.own_column()), box);
  __syncthreads();

  team.reduce_each<Candidate>(
      box.slices * box.units,
      [&](uint32_t column) {
        const Candidate *top = table + box.top_thread(column);
        Candidate best = Candidate::none();
        for (uint32_t row = team.lane(); row < box.rows; row += team.size())
          best.merge(top[row * box.slices]);
        return best;
      },
      [&](uint32_t column, Candidate winner) {
        using Elements = Recomputed<R, typename W::Real>;
        const Part part = parts.under(box, column);
        if (part.rows > 0)
          write_results<R>(
              pass, part.unit * pass.stride + part.slice,
              Start<Elements>{{program, record.start(program), part},
                              0,
                              part.row,
                              part.rows},
              winner);
      });
}

template <class W> Box box_for(const Pass &pass) {
  return Box::choose({pass.stride, pass.length, pass.count}, W::count,
                     tuning::search_rounds);
}

template <class R, class W>
cudaError_t launch_ranking(const Pass &pass, const Unformed &in,
                           cudaStream_t stream) {
  const Box box = box_for<W>(pass);
  const Decoded program =
      Decoded::of<typename W::Real>(*in.program, in.box, W::count, box.rows);
  return launch(program_kernel<R, W>, box.blocks(pass.count * pass.parts),
                W::shared_bytes(program), stream, pass, program, box,
                Team::at_most(std::min(block_threads / (box.slices * box.units),
                                       box.rows)));
}

template <gm_kind kind, class W>
cudaError_t launch_kind(const Pass &pass, const Unformed &in,
                        cudaStream_t stream) {
  using R = Ranking<kind>;
  return pass.both()
             ? launch_ranking<Bounds<R, R::complex>, W>(pass, in, stream)
             : launch_ranking<R, W>(pass, in, stream);
}

// Complex keys are so much work that a wide interpreter would gain nothing.
template <class Body>
auto with_width_of(const Pass &pass, const Unformed &in, Body body) {
  return with_width(*in.program,
                    gm_is_complex(pass.order.kind) ? 1 : pass.length, body);
}

} // namespace

uint32_t program_part_length(const Pass &pass, const Unformed &in) {
  return with_width_of(pass, in, [&](auto width) {
    const Box box = box_for<decltype(width)>(pass);
    return choose_part_length(pass, box.slices * pass.element_bytes(),
                              tuning::program_part_bytes,
                              box.rows * width.count);
  });
}

cudaError_t launch_program(const Pass &pass, const Unformed &in,
                           cudaStream_t stream) {
  return with_width_of(pass, in, [&](auto width) {
    using W = decltype(width);
    constexpr bool single = sizeof(typename W::Real) == sizeof(float);
    constexpr gm_kind real = single ? GM_REAL32 : GM_REAL64,
                      complex = single ? GM_COMPLEX32 : GM_COMPLEX64;
    if constexpr (!W::wide)
      if (pass.order.kind == complex)
        return launch_kind<complex, W>(pass, in, stream);
    return launch_kind<real, W>(pass, in, stream);
  });
}

} // namespace gm
