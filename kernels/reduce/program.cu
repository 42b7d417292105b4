// Reduces an expression as the interpreter computes it, without storing its
// elements.  A block takes a box of slices and rows (see common/box.cuh).  A
// thread computes and searches its share of the rows of one slice, and the
// threads that share a slice then merge their candidates in shared memory.

#include "kernels/common/interpreter.cuh"
#include "kernels/reduce/pass.cuh"

namespace gm {
namespace {

// The `count` rows that a thread computes at once, as elements for R to rank.
// If R is complex, the program ends in a hypot.  That instruction is skipped,
// and its operands serve as the real and imaginary parts.
template <class R, class Real, unsigned count> struct Round {
  using Element = typename R::Element;

  Real a[count] = {}, b[R::complex ? count : 1];

  template <class Machine>
  __device__ __forceinline__ Round(const Decoded &program, Machine &machine) {
    machine.run(0, program.end[0] - R::complex, a);
    if constexpr (R::complex)
      machine.fetch(program.instruction[program.end[0] - 1], b);
  }

  __device__ static Element element_of(Real re, Real im) {
    // hypot is Inf if either operand is infinite, even if the other is NaN.
    const bool infinite = R::complex && (isinf(re) || isinf(im));
    // Conjugates have the same hypot, and their angles must not break that tie,
    // so the imaginary part loses its sign.
    const Real parts[] = {infinite ? INFINITY : re, infinite ? 0
                                                    : im < 0 ? -im
                                                             : im};
    Element element;
    memcpy(&element, parts, sizeof element);
    return element;
  }
  __device__ Element operator[](unsigned k) const {
    return element_of(a[k], R::complex ? b[k] : 0);
  }

  // The round's winner, with its row in `place`.  The order must satisfy
  // `compares_numbers`.  If all are NaN, the first wins.
  template <bool largest>
  __device__ __forceinline__ Element best(unsigned &place) const {
    BestNumber<Real, largest> best;
    unrolled<count>([&](unsigned from_end) {
      best.offer_earlier(a[count - 1 - from_end], count - 1 - from_end);
    });
    const bool found = best.position != best.nowhere;
    place = found ? best.position : 0;
    return element_of(found ? best.value : a[0], 0);
  }
};

// The winner of a thread's own rows.  Its position counts those rows.
template <class R, class W>
__device__ __forceinline__ typename R::Candidate
search(const Pass &pass, const Decoded &program, char *record, Place place,
       uint32_t row_stride) {
  using Real = typename W::Real;
  Interpreter<Real, W::count, W::folds,
              W::count / tuning::operand_shares<W::wide, Real>,
              tuning::buffers_a_load<W>>
      machine(program, record, row_stride, place.own_rows);
  machine.start(place);
  const bool by_number =
      !R::both && !R::complex && compares_numbers(pass.order);
  auto best = R::Candidate::none();
#pragma unroll 1
  for (; machine.has(0); machine.end_round()) {
    const Round<R, Real, W::count> round(program, machine);
    const auto offer = [&](auto element, unsigned k, gm_order order) {
      best.offer(R::rank(element, machine.rows_done() + k, order));
    };
    if (by_number && machine.has(W::count - 1)) {
      unsigned k;
      const auto element = pass.order.flip ? round.template best<true>(k)
                                           : round.template best<false>(k);
      offer(element, k, pass.order);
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

// Computes a winner again when it cannot be recovered from its key, as with the
// sign of a zero.  `record` must belong to the thread that has the part's first
// row.
template <class R, class W> struct Recomputed {
  using Real = typename W::Real;

  const Decoded &program;
  char *record;

  __device__ __forceinline__ typename R::Element
  operator()(uint32_t row) const {
    Interpreter<Real, 1, W::folds> machine(program, record, 1, 1, row);
    return Round<R, Real, 1>(program, machine)[0];
  }
};

template <class R, class W>
__global__ void __launch_bounds__(block_threads,
                                  tuning::searching_blocks<W, R::both>)
    program_kernel(Pass pass, const __grid_constant__ Decoded program,
                   Boxes boxes) {
  Record<W> memory;
  char *record = memory.start(program);
  auto best =
      search<R, W>(pass, program, record, boxes.own_place(), boxes.rows);
  // The place is found again, since holding it would take registers from the
  // interpreter, which would then spill in its dispatch.
  const Place place = boxes.own_place();
  best = best.moved(boxes.rows, place.first);

  // A tree reduction over the box's rows: in each step the later half pass
  // their candidates to the earlier half.
  __shared__ typename R::Candidate handed[block_threads];
  for (uint32_t rows = boxes.rows; rows > 1;) {
    const uint32_t upper = (rows + 1) / 2;
    if (place.first >= upper && place.first < rows)
      handed[threadIdx.x] = best;
    __syncthreads();
    if (place.first + upper < rows && place.part_rows > 0)
      best.merge(handed[threadIdx.x + upper * boxes.slices]);
    rows = upper;
  }
  using Elements = Recomputed<R, W>;
  if (place.first == 0 && place.part_rows > 0)
    write_results<R>(
        pass, (place.page * pass.parts + place.part) * pass.inner + place.slice,
        Start<Elements>{{program, record}, place.part_start, place.part_rows},
        best);
}

// A small search gives each thread fewer rounds and each block fewer slices, so
// that it still fills the device.
template <class W> size_t rounds_for(const Pass &pass) {
  const size_t elements = size_t{pass.inner} * pass.axis * pass.outer;
  return gm_bit_floor(std::clamp<size_t>(
      elements / (tuning::search_min_blocks * block_threads * W::count), 1,
      tuning::search_rounds));
}

template <class W> Box box_for(const Pass &pass) {
  const size_t rounds = rounds_for<W>(pass);
  return Box::choose<W>({pass.inner, pass.axis, pass.outer}, rounds,
                        tuning::box_slices * rounds / tuning::search_rounds);
}

template <class R, class W>
cudaError_t launch_ranking(const Pass &pass, const Lazy &in,
                           cudaStream_t stream) {
  const Box box = box_for<W>(pass);
  const Boxes boxes(box, {pass.inner, pass.axis, pass.outer}, pass.part_length);
  Decoded program = Decoded::of<W>(*in.program, in.box, box.rows);
  size_t bytes = W::shared_bytes(program);
  if (tuning::buffers_a_load<W> && has_room_for_buffer(bytes) &&
      program.buffer_a_load(*in.program))
    bytes += buffer_bytes;
  return launch(program_kernel<R, W>, boxes.blocks(), bytes, stream, pass,
                program, boxes);
}

template <gm_element_type element_type, class W>
cudaError_t launch_for_type(const Pass &pass, const Lazy &in,
                            cudaStream_t stream) {
  using R = Ranking<element_type>;
  return pass.both()
             ? launch_ranking<Bounds<R, R::complex>, W>(pass, in, stream)
             : launch_ranking<R, W>(pass, in, stream);
}

// Complex keys cost so much that a wide interpreter would gain nothing.
template <class Body>
auto with_width_of(const Pass &pass, const Lazy &in, Body body) {
  return with_width(*in.program,
                    gm_is_complex(pass.order.element_type) ? 1 : pass.axis,
                    body);
}

} // namespace

uint32_t program_part_length(const Pass &pass, const Lazy &in) {
  return with_width_of(pass, in, [&](auto width) {
    const Box box = box_for<decltype(width)>(pass);
    // Each row counts for more in a fold, and where threads have few rounds.
    const size_t weight = (width.folds ? in.program->fold[0].terms : 1) *
                          tuning::search_rounds /
                          rounds_for<decltype(width)>(pass);
    return choose_part_length(
        pass, box.slices * box.units * pass.element_bytes() * weight,
        tuning::program_part_bytes, box.rows * width.count);
  });
}

cudaError_t launch_program(const Pass &pass, const Lazy &in,
                           cudaStream_t stream) {
  return with_width_of(pass, in, [&](auto width) {
    using W = decltype(width);
    constexpr bool single = sizeof(typename W::Real) == sizeof(float);
    constexpr gm_element_type real = single ? GM_REAL32 : GM_REAL64,
                              complex = single ? GM_COMPLEX32 : GM_COMPLEX64;
    if constexpr (!W::wide && !W::folds)
      if (pass.order.element_type == complex)
        return launch_for_type<complex, W>(pass, in, stream);
    return launch_for_type<real, W>(pass, in, stream);
  });
}

} // namespace gm
