// Finds the minimum, the maximum and the sum in one pass over the data.
// Bounds<R> replaces a Ranking R in any reduction kernel.  Its candidates hold
// a sum and two winners: side 0 for the given order, and side 1 for its
// reverse.

#pragma once

#include "kernels/common/ranking.cuh"
#include "ops/reduce/results.h"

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
  // With 8- and 16-bit elements, the rows that are reduced together are few
  // enough for their sum to fit in 32 bits.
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
    if constexpr (R::narrow) {
      const auto winner = R::rank(pack, lane, position, order);
      return {{winner, winner.reversed(position)},
              {sum_of(R::word(pack, lane), 1u << 8 * (lane % R::word_lanes),
                      order)}};
    } else {
      return rank(R::lane_of(pack, lane), position, order);
    }
  }

  __device__ static Candidate best_of(uint4 pack, uint32_t position,
                                      gm_order order) {
    Candidate best = rank(pack, 0, 0, order);
#pragma unroll
    for (unsigned lane = 1; lane < R::lanes; lane++)
      best.offer(rank(pack, lane, lane, order));
    if constexpr (R::narrow) { // a word at a time is quicker
      best.sum[0] = 0;
      for (unsigned lane = 0; lane < R::lanes; lane += R::word_lanes)
        best.sum[0] += sum_of(R::word(pack, lane), 0x01010101, order);
    }
    return best.moved(1, position);
  }

private:
  __device__ static gm_order reverse(gm_order order) {
    return gm_order_of_side(order, 1);
  }

  // The modulus in the elements' precision, within an ulp of the host's.
  // CUDA's hypot may be two ulps off, and so overflow near realmax.  For
  // doubles this takes a square root, and corrects it by a Newton step on its
  // exact residual.
  __device__ static double modulus(double re, double im) {
    if constexpr (sizeof(Element) == sizeof(gm_complex32))
      return float(sqrt(re * re + im * im));
    const double size = fabs(re) + fabs(im);
    if (!(size > 0) || isinf(re) || isinf(im))
      return size;
    const double scale = size < 0x1p-400  ? 0x1p600
                         : size > 0x1p400 ? 0x1p-600
                                          : 1;
    const double large = fmax(fabs(re), fabs(im)) * scale,
                 small = fmin(fabs(re), fabs(im)) * scale;
    const double root = sqrt(fma(large, large, small * small)),
                 square = __dmul_rn(root, root);
    const double residual = fma(small, small, fma(large, large, -square)) -
                            fma(root, root, -square);
    return (root + residual / (2 * root)) / scale;
  }

  // The sum of the 8- or 16-bit elements in `word`, each biased to be
  // non-negative and multiplied by its byte of `weights`.
  __device__ static uint32_t sum_of(uint32_t word, uint32_t weights,
                                    gm_order order) {
    word ^= gm_sum_bias(order) * R::word_spread;
    return sizeof(Element) == 1 ? __dp4a(word, weights, 0u)
                                : __dp2a_lo(word, weights, 0u);
  }
};

} // namespace gm
