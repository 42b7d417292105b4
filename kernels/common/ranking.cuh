// Ranking<element_type> turns elements into candidates by the rules of
// base/order.h, and is the parameter `R` of the kernels.  It takes elements one
// at a time or in packs.  A pack is the 16 bytes of one vector load, and each
// of its elements is a lane.

#pragma once

#include <type_traits>

#include "base/sum.h"
#include "kernels/common/candidate.cuh"
#include "kernels/common/floats.cuh"

namespace gm {

constexpr unsigned pack_bytes = sizeof(uint4);

template <gm_element_type> struct Keys;

#define GM_DEFINE_KEYS(name, element_type, bytes, bits)                        \
  template <> struct Keys<element_type> {                                      \
    using Element = gm_##name;                                                 \
    using Key = gm_key_type_##name;                                            \
    __device__ static Key key(Element x, gm_order order) {                     \
      return gm_key_##name(x, order);                                          \
    }                                                                          \
    template <class X>                                                         \
    __device__ static auto addend(X x, size_t part, gm_order order) {          \
      return gm_addend_##name(x, part, order);                                 \
    }                                                                          \
  };
GM_FOR_ALL_TYPES(GM_DEFINE_KEYS)
#undef GM_DEFINE_KEYS

template <class Body>
__device__ __forceinline__ void with_method_fixed(gm_order order, Body body) {
  GM_WITH_METHOD_FIXED(order, body(order));
}

template <gm_element_type element_type> struct Ranking : Keys<element_type> {
  using typename Keys<element_type>::Element;
  using typename Keys<element_type>::Key;

  static constexpr unsigned lanes = pack_bytes / sizeof(Element);
  static constexpr bool narrow = sizeof(Element) < sizeof(uint32_t);
  static constexpr bool integer =
      element_type <= GM_INT64 || element_type == GM_INT128;
  static constexpr bool real =
      element_type == GM_REAL32 || element_type == GM_REAL64;
  static constexpr bool complex =
      element_type == GM_COMPLEX32 || element_type == GM_COMPLEX64;
  static constexpr bool both = false;

  // Narrow elements are those of 8 or 16 bits.  `word_lanes` of them fill a
  // 32-bit word, and multiplying by `word_spread` repeats one across a word.
  static constexpr unsigned word_lanes = narrow ? lanes / 4 : 1;
  static constexpr uint32_t word_spread = UINT32_MAX / uint32_t(Key(~Key{0}));

  using Candidate = std::conditional_t<
      complex, ApproximateCandidate,
      std::conditional_t<narrow, NarrowCandidate<Key>, WideCandidate<Key>>>;

  __device__ static Key key(Element x, gm_order order) {
    if constexpr (element_type == GM_REAL32)
      if (!order.by_magnitude)
        return SingleKeys::key(x, order);
    return Keys<element_type>::key(x, order);
  }

  __device__ static Candidate rank(Element x, uint32_t position,
                                   gm_order order) {
    return Candidate::make(key(x, order), position);
  }

  __device__ static Element lane_of(uint4 pack, unsigned lane) {
    Element elements[lanes];
    memcpy(elements, &pack, sizeof pack);
    return elements[lane];
  }
  __device__ static uint32_t word(uint4 pack, unsigned lane) {
    const uint32_t words[] = {pack.x, pack.y, pack.z, pack.w};
    return words[lane / word_lanes];
  }

  __device__ static Candidate rank(uint4 pack, unsigned lane, uint32_t position,
                                   gm_order order) {
    if constexpr (narrow) {
      // When ranking by value a key takes one XOR, which can be applied to a
      // whole word of elements at once.
      if (!order.by_magnitude)
        return Candidate::pick(word(pack, lane) ^ Key(order.flip) * word_spread,
                               lane % word_lanes, position);
    }
    return rank(lane_of(pack, lane), position, order);
  }

  // The best of a pack whose first element is at `position`.
  __device__ static Candidate best_of(uint4 pack, uint32_t position,
                                      gm_order order) {
    Candidate best = rank(pack, 0, 0, order);
#pragma unroll
    for (unsigned lane = 1; lane < lanes; lane++)
      best.offer(rank(pack, lane, lane, order));
    return best.moved(1, position);
  }

  template <class Real, bool largest>
  __device__ static Candidate rank(BestNumber<Real, largest> best,
                                   gm_order order) {
    Element x;
    memcpy(&x, &best.value, sizeof x);
    return best.position == best.nowhere
               ? Candidate::none()
               : rank(x, best.position, gm_by_value(order));
  }

  // The element that has this key.  Most keys can be inverted, which saves the
  // scattered load that `fetch ()` makes.
  template <class Fetch>
  __device__ static Element element(Key key, Fetch fetch, gm_order order) {
    if constexpr (!complex) {
      const Key rank = key ^ Key(order.flip);
      constexpr Key middle = Key(Key{1} << (8 * sizeof(Key) - 1));
      if (!order.by_magnitude) {
        if constexpr (integer)
          return rank;
        else if constexpr (element_type == GM_REAL32)
          return SingleKeys::element(key, fetch, order);
        else if (rank != middle && key != Key(order.nan_key))
          return rank > middle ? rank - middle : -rank;
      }
    }
    return fetch();
  }

  // How many elements lie between the last pack boundary and this one.
  __device__ static unsigned skew(const Element *element) {
    return uintptr_t(element) % pack_bytes / sizeof(Element);
  }
};

} // namespace gm
