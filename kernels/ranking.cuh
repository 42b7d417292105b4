// Ranking<kind> turns elements, alone or in 16-byte packs, into candidates by
// the rules of core/order.h.

#pragma once

#include <type_traits>

#include "candidate.cuh"
#include "core/order.h"

namespace gm {

constexpr unsigned pack_bytes = sizeof(uint4);

template <gm_kind> struct Keys;

#define GM_DEFINE_KEYS(name, kind, bytes, bits)                                \
  template <> struct Keys<kind> {                                              \
    using Element = gm_##name;                                                 \
    using Key = uint##bits##_t;                                                \
    __device__ static Key key(Element x, gm_order order) {                     \
      return gm_key_##name(x, order);                                          \
    }                                                                          \
  };
GM_FOR_EACH_KIND(GM_DEFINE_KEYS)
#undef GM_DEFINE_KEYS

// Calls `body (order)` with by_magnitude known to the compiler, which keeps the
// test, and the key that is not wanted, out of the loops inside.
template <class Body>
__device__ __forceinline__ void with_method_fixed(gm_order order, Body body) {
  if (order.by_magnitude)
    body(gm_order{order.kind, true, order.flip, order.nan_key});
  else
    body(gm_order{order.kind, false, order.flip, order.nan_key});
}

template <gm_kind kind> struct Ranking : Keys<kind> {
  using typename Keys<kind>::Element;
  using typename Keys<kind>::Key;
  using Keys<kind>::key;

  static constexpr unsigned lanes = pack_bytes / sizeof(Element);
  static constexpr bool narrow = sizeof(Element) < sizeof(uint32_t);
  static constexpr bool integer = kind <= GM_INT64;
  static constexpr bool complex = kind >= GM_COMPLEX32;

  using Candidate = std::conditional_t<
      complex, RoughCandidate,
      std::conditional_t<narrow, NarrowCandidate<Key>, WideCandidate<Key>>>;

  __device__ static Candidate rank(Element x, uint32_t position,
                                   gm_order order) {
    return Candidate::make(key(x, order), position);
  }

  // Element `lane` of a pack.
  __device__ static Candidate rank(uint4 pack, unsigned lane, uint32_t position,
                                   gm_order order) {
    if constexpr (narrow) {
      // By value a key is one XOR, which can do a word of elements at once.
      if (!order.by_magnitude) {
        constexpr uint32_t spread = UINT32_MAX / Key(~0);
        const uint32_t words[] = {pack.x, pack.y, pack.z, pack.w};
        return Candidate::pick(words[lane / (lanes / 4)] ^
                                   Key(order.flip) * spread,
                               lane % (lanes / 4), position);
      }
    }
    Element elements[lanes];
    memcpy(elements, &pack, sizeof pack);
    return rank(elements[lane], position, order);
  }

  // The best of a pack whose first element is at `position`.
  __device__ static Candidate best_of(uint4 pack, uint32_t position,
                                      gm_order order) {
    Candidate best = rank(pack, 0, 0, order);
#pragma unroll
    for (unsigned lane = 1; lane < lanes; lane++)
      best.offer(rank(pack, lane, lane, order));
    return best.at(position + best.position());
  }

  // The element that has this key.  Most keys give it away, which spares a
  // scattered load from `source`.
  __device__ static Element element(Key key, const Element *source,
                                    gm_order order) {
    if constexpr (!complex) {
      const Key rank = key ^ Key(order.flip);
      constexpr Key middle = Key(Key{1} << (8 * sizeof(Key) - 1));
      if (!order.by_magnitude) {
        if constexpr (integer)
          return rank;
        else if (rank != middle && key != Key(order.nan_key))
          return rank > middle ? rank - middle : -rank;
      }
    }
    return *source;
  }

  // How many elements lie between the last pack boundary and this one.
  __device__ static unsigned skew(const Element *element) {
    return uintptr_t(element) % pack_bytes / sizeof(Element);
  }
};

// Calls `body (Ranking<kind> {})` for a kind known only at run time.
template <class Body> auto with_ranking(gm_kind kind, Body body) {
  switch (kind) {
#define GM_CASE(name, kind, bytes, bits)                                       \
  case kind:                                                                   \
    return body(Ranking<kind>{});
    GM_FOR_EACH_KIND(GM_CASE)
#undef GM_CASE
  }
  __builtin_unreachable();
}

} // namespace gm
