// The winner so far of each result, which any thread may challenge at any time.
//
// An entry is one word: the first 32 bits of the winner's key, and below them
// its position.  So for most kinds `atomicMin` does it all.  Wider keys need
// their other bits only if the first tie.

#pragma once

#include "kernels/common/scanner.cuh"

namespace gm {

template <class S> struct Scoreboard {
  using Word = unsigned long long;
  using Key = typename S::Key;
  using Candidate = typename S::Candidate;
  static constexpr Word vacant = ~Word{0};
  static constexpr bool is_exact = sizeof(Key) == sizeof(uint32_t);
  static constexpr bool has_tails = sizeof(Key) == sizeof(Word);

  const typename S::Element *elements;
  gm_order order;
  Word *entries;
  // The last 32 bits of the key at some position, and that position.  If it is
  // the winner's, it spares a load from anywhere in the array.
  Word *tails;

  __device__ static uint32_t head(Word word) { return word >> 32; }
  __device__ static Word word_of(Candidate candidate) {
    return Word{uint32_t(candidate.key() >> (8 * sizeof(Key) - 32))} << 32 |
           candidate.position();
  }

  __device__ Candidate at(uint32_t position) const {
    return {S::R::key(elements[position], order), position};
  }

  // From the multiprocessor's cache, so it may be out of date.  But entries
  // only improve, and what loses to an old one has lost.
  __device__ Word glance(uint32_t result) const {
    return __ldca(entries + result);
  }

  // Whether `atomicMin` is called for.
  __device__ static bool clearly_beats(Word mine, Word seen) {
    return is_exact ? mine < seen : head(mine) < head(seen) || seen == vacant;
  }

  __device__ static bool ties(Word mine, Word seen) {
    return !is_exact && head(mine) == head(seen) && seen != vacant;
  }

  // Ranks by whole keys a candidate whose head ties with that of `seen`.  If
  // its `atomicMin` has met that one, and may have put it out, then whichever
  // of them is not on the board goes on.
  __device__ void settle(uint32_t result, Candidate mine, Word seen,
                         bool has_met) const {
    if (const Word own = word_of(mine); has_met && own < seen) {
      mine = at(uint32_t(seen));
      seen = own;
    }
    while (ties(word_of(mine), seen) &&
           S::precedes(mine, holder(result, seen))) {
      const Word found = atomicCAS(entries + result, seen, word_of(mine));
      if (found == seen)
        return;
      seen = found;
    }
  }

private:
  __device__ Candidate holder(uint32_t result, Word entry) const {
    const uint32_t position = uint32_t(entry);
    if constexpr (has_tails) {
      const Word tail = __ldca(tails + result);
      if (uint32_t(tail) == position)
        return {Word{head(entry)} << 32 | head(tail), position};
    }
    const Candidate found = at(position);
    if constexpr (has_tails)
      tails[result] = found.key() << 32 | position;
    return found;
  }
};

} // namespace gm
