// What the reduction kernels share: their arguments, and the code that writes
// their results.  A Pass describes one launch over an array.  When there are
// too few slices to fill the device, each is cut into parts of `part_length`
// rows.  The parts' winners form an inner x parts x outer array, which join.cu
// reduces.

#pragma once

#include <numeric>

#include "ir/program.h"
#include "kernels/common/launch.cuh"
#include "kernels/reduce/bounds.cuh"
#include "kernels/reduce/conjugates.cuh"
#include "ops/reduce/results.h"

namespace gm {

struct Pass {
  gm_order order;
  const void *data;
  uint32_t inner, axis, outer;
  uint32_t part_length, parts;
  gm_results out;

  bool both() const { return gm_sides(&out) == 2; }
  size_t element_bytes() const { return gm_element_bytes(order.element_type); }
  bool is_narrow() const { return element_bytes() < sizeof(uint32_t); }
  size_t page_bytes() const { return element_bytes() * inner * axis; }

  uint32_t lanes() const { return pack_bytes / element_bytes(); }

  // The rows' alignment to 16-byte packs repeats after this many rows.
  uint32_t period() const { return lanes() / std::gcd(inner, lanes()); }

  // Whether every multiple of `elements` starts a 16-byte pack.
  bool aligned_every(size_t elements) const {
    return (uintptr_t(data) | elements * element_bytes()) % pack_bytes == 0;
  }
};

// Calls `body (R {})` with the Ranking of the pass's elements.
template <class Body> auto with_element_type(const Pass &pass, Body body) {
  switch (pass.order.element_type) {
#define GM_CASE(name, element_type, bytes, bits)                               \
  case element_type:                                                           \
    return body(Ranking<element_type>{});
    GM_FOR_EACH_TYPE(GM_CASE)
#undef GM_CASE
  default:
    __builtin_unreachable();
  }
}

// Like with_element_type, but passes Bounds<R> if both bounds are wanted.
template <class Body> auto with_ranking(const Pass &pass, Body body) {
  return with_element_type(pass, [&](auto ranking) {
    return pass.both() ? body(Bounds<decltype(ranking)>{}) : body(ranking);
  });
}

// Blocks per multiprocessor.  Bounds get fewer, since their candidates take
// three times the registers.
template <class R>
constexpr unsigned resident_blocks =
    !R::both         ? tuning::resident_blocks
    : R::lanes == 16 ? tuning::byte_bounds_resident_blocks
                     : tuning::bounds_resident_blocks;

// The fewest rows in a part, which bounds the workspace.
constexpr size_t min_part_length = 256;

// The rows in a part, for blocks that read `row_bytes` of each row and work
// best on `part_bytes`.  The result is a multiple of `granularity`, or else the
// whole axis.
inline uint32_t choose_part_length(const Pass &pass, size_t row_bytes,
                                   size_t part_bytes, size_t granularity) {
  const size_t share = pass.page_bytes() * pass.outer / tuning::min_blocks;
  part_bytes = std::clamp(share, tuning::min_part_bytes, part_bytes);
  const size_t limit = with_ranking(pass, [](auto ranking) {
    return decltype(ranking)::Candidate::max_positions;
  });
  const size_t max_length =
      std::min(std::max(part_bytes / row_bytes, 2 * min_part_length),
               limit / granularity * granularity);
  const size_t even =
      gm_ceil_div(pass.axis, gm_ceil_div(pass.axis, max_length));
  return uint32_t(std::min<size_t>(gm_round_up(even, granularity), pass.axis));
}

// A lazy input: the elements of a program that a pass reduces instead of
// `data`.
struct Lazy {
  const gm_program *program;
  gm_box box;
};

// The kernels, each in the file of its name.  Those for pages and strips never
// cut a slice into parts.
bool suits_pages(const Pass &pass);
bool suits_strips(const Pass &pass);
uint32_t columns_part_length(const Pass &pass);
uint32_t panels_part_length(const Pass &pass);
uint32_t program_part_length(const Pass &pass, const Lazy &in);
cudaError_t launch_program(const Pass &pass, const Lazy &in,
                           cudaStream_t stream);
cudaError_t launch_pages(const Pass &pass, cudaStream_t stream);
cudaError_t launch_strips(const Pass &pass, cudaStream_t stream);
cudaError_t launch_columns(const Pass &pass, cudaStream_t stream);
cudaError_t launch_panels(const Pass &pass, cudaStream_t stream);

// Reduces the parts' results, `found`, to pass.out.
cudaError_t launch_join(const Pass &pass, const gm_results &found,
                        cudaStream_t stream);

// The elements of a slice in global or shared memory.
template <class Element> struct Stored {
  const Element *first;
  uint32_t pitch;

  __device__ Element operator()(uint32_t row) const {
    return first[row * pitch];
  }
};

// The `rows` rows of a slice from `row` on, in which a candidate's position is
// counted.
template <class Elements> struct Start {
  Elements elements;
  uint32_t row, rows;
  // The elements' indices, if they are the winners of parts.
  Stored<double> origins = {};

  __device__ double index(uint32_t position) const {
    return origins.first ? origins(position) : row + position + 1;
  }
};

template <class R> using StoredStart = Start<Stored<typename R::Element>>;

// Decides a near tie between the best and the second-best element, if the
// device can.
template <class Elements>
__device__ Resolution resolve(const Start<Elements> &start,
                              ApproximateCandidate winner, gm_order order) {
  const uint32_t first = winner.position(), second = winner.second.position();
  // Only a tie between exactly two elements can be decided.  A part that was
  // left unresolved may hide more.
  if (winner.second.key() != winner.key() ||
      gm_is_near_tie(winner.key(), winner.third_key, order) ||
      start.index(first) == GM_UNRESOLVED ||
      start.index(second) == GM_UNRESOLVED)
    return Resolution::unresolved;
  return resolve_pair(start.elements(first), start.elements(second), order);
}

template <class R, class Elements>
__device__ void write_winner(const Pass &pass, size_t side, uint32_t output,
                             const Start<Elements> &start,
                             typename R::Candidate winner) {
  const gm_winners out = gm_side(&pass.out, side);
  const gm_order order = gm_order_of_side(pass.order, side);
  uint32_t position = winner.position();
  Resolution resolution = Resolution::first;
  if constexpr (R::complex) {
    if (gm_is_near_tie(winner.key(), winner.second.key(), order))
      resolution = resolve(start, winner, order);
    if (resolution == Resolution::second)
      position = winner.second.position();
  }
  static_cast<typename R::Element *>(out.values)[output] = R::element(
      winner.key(), [&] { return start.elements(position); }, order);
  if (out.indices)
    out.indices[output] = resolution == Resolution::unresolved
                              ? GM_UNRESOLVED
                              : start.index(position);
}

template <class R, class Elements>
__device__ void write_results(const Pass &pass, uint32_t output,
                              const Start<Elements> &start,
                              typename R::Candidate best) {
  if constexpr (R::both) {
    write_winner<typename R::Single>(pass, 0, output, start, best.side[0]);
    write_winner<typename R::Single>(pass, 1, output, start, best.side[1]);
    if (double *totals = static_cast<double *>(pass.out.field[GM_TOTALS]))
      for (unsigned part = 0; part < best.parts; part++)
        totals[size_t{output} * best.parts + part] =
            double(best.sum[part]) -
            double(gm_sum_bias(pass.order)) * start.rows;
  } else {
    write_winner<R>(pass, 0, output, start, best);
  }
}

} // namespace gm
