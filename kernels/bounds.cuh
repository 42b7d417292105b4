// Bounds<R> stands in for a Ranking R in any kernel, which then finds the
// winners of both directions and the total in its one pass.

#pragma once

#include "core/results.h"
#include "ranking.cuh"

namespace gm {

template <class Winner, class Sum, unsigned sum_parts> struct BoundsCandidate {
  static constexpr size_t max_positions = Winner::max_positions;
  static constexpr unsigned parts = sum_parts;

  Winner side[2];
  Sum sum[parts];

  __device__ static BoundsCandidate none() {
    return {{Winner::none(), Winner::none()}, {}};
  }
  __device__ BoundsCandidate moved(uint32_t scale, uint32_t shift) const {
    BoundsCandidate result = *this;
    for (Winner &winner : result.side)
      winner = winner.moved(scale, shift);
    return result;
  }
  __device__ void offer(BoundsCandidate later) {
    side[0].offer(later.side[0]);
    side[1].offer(later.side[1]);
    add(later);
  }
  __device__ void merge(BoundsCandidate other) {
    side[0].merge(other.side[0]);
    side[1].merge(other.side[1]);
    add(other);
  }

private:
  __device__ void add(BoundsCandidate other) {
    for (unsigned part = 0; part < parts; part++)
      sum[part] += other.sum[part];
  }
};

// With `moduli`, complex elements add their moduli rather than themselves.
template <class R, bool moduli = false> struct Bounds : R {
  using typename R::Element;
  // A part of a narrow slice is short enough for its sum to fit a word.
  using Sum = std::conditional_t<R::narrow, uint32_t, double>;
  using Candidate = BoundsCandidate<typename R::Candidate, Sum,
                                    R::complex && !moduli ? 2 : 1>;
  using Single = R;
  static constexpr bool both = true;

  __device__ static Candidate rank(Element x, uint32_t position,
                                   gm_order order) {
    Candidate result{
        {R::rank(x, position, order), R::rank(x, position, reverse(order))}};
    if constexpr (moduli)
      result.sum[0] = modulus(R::addend(x, 0, order), R::addend(x, 1, order));
    else
      for (unsigned part = 0; part < Candidate::parts; part++)
        result.sum[part] = R::addend(x, part, order);
    return result;
  }

  __device__ static Candidate rank(uint4 pack, unsigned lane, uint32_t position,
                                   gm_order order) {
    if constexpr (R::narrow)
      return {{R::rank(pack, lane, position, order),
               R::rank(pack, lane, position, reverse(order))},
              {sum_of(R::word(pack, lane), 1u << 8 * (lane % R::word_lanes),
                      order)}};
    else
      return rank(R::lane_of(pack, lane), position, order);
  }

  __device__ static Candidate best_of(uint4 pack, uint32_t position,
                                      gm_order order) {
    Candidate result{{R::best_of(pack, position, order),
                      R::best_of(pack, position, reverse(order))}};
#pragma unroll
    for (unsigned lane = 0; lane < R::lanes; lane++)
      if constexpr (!R::narrow)
        for (unsigned part = 0; part < Candidate::parts; part++)
          result.sum[part] += R::addend(R::lane_of(pack, lane), part, order);
      else if (lane % R::word_lanes == 0)
        result.sum[0] += sum_of(R::word(pack, lane), 0x01010101, order);
    return result;
  }

private:
  __device__ static gm_order reverse(gm_order order) {
    return gm_order_of_side(order, 1);
  }

  // Rounded to the elements' precision, where it can overflow.
  __device__ static double modulus(double re, double im) {
    if constexpr (sizeof(Element) == sizeof(gm_complex32))
      return float(sqrt(re * re + im * im));
    else
      return hypot(re, im);
  }

  // The addends in a word of narrow elements, weighted by the bytes of
  // `weights`.
  __device__ static uint32_t sum_of(uint32_t word, uint32_t weights,
                                    gm_order order) {
    word ^= gm_sum_bias(order) * R::word_spread;
    return sizeof(Element) == 1 ? __dp4a(word, weights, 0u)
                                : __dp2a_lo(word, weights, 0u);
  }
};

} // namespace gm
