// A table in global memory that holds the winner so far of each result, and
// that any thread may update at any time.
//
// An entry is one 64-bit word: the high 32 bits of the winner's key, and below
// them its position.  For keys of up to 32 bits, `atomicMin` alone keeps the
// winner.  A wider key needs its other bits only when the high bits are equal,
// which this file calls a tie.

#pragma once

#include "kernels/common/scanner.cuh"

namespace gm {

constexpr uint32_t no_result = UINT32_MAX;

template <class S> struct WinnerTable {
  using Word = unsigned long long;
  using Key = typename S::Key;
  using Candidate = typename S::Candidate;
  static constexpr Word empty = ~Word{0};
  static constexpr bool is_exact = sizeof(Key) == sizeof(uint32_t);
  static constexpr bool caches_low_bits = sizeof(Key) == sizeof(Word);

  const typename S::Element *elements;
  gm_order order;
  Word *entries;
  // For 64-bit keys, the low 32 bits of each winner's key, saved after the
  // elements before `low_bits_end` were processed.  They are valid while the
  // winner is one of those elements, and save a random access to the input.
  uint32_t *low_bits, low_bits_end;

  __device__ static uint32_t high_bits(Word word) { return word >> 32; }
  __device__ static Word word_of(Candidate candidate) {
    return Word{uint32_t(candidate.key() >> (8 * sizeof(Key) - 32))} << 32 |
           candidate.position();
  }

  __device__ Candidate at(uint32_t position) const {
    return {S::R::key(elements[position], order), position};
  }

  // This may return a stale entry from the L1 cache.  That is safe: entries
  // only improve, so a candidate that loses to an old entry also loses to the
  // current one.
  __device__ Word look_up(uint32_t result) const {
    return result != no_result ? __ldca(entries + result) : 0;
  }

  __device__ static bool may_win(Candidate mine, Word entry) {
    return is_exact ? word_of(mine) < entry
                    : high_bits(word_of(mine)) <= high_bits(entry);
  }

  // Merges each of a thread's candidates into the entry of its result, which
  // was `seen` when it was looked up.  Each step is done for all the candidates
  // together, so that their latencies overlap.
  template <unsigned count>
  __device__ void update(const Candidate (&mine)[count],
                         const uint32_t (&result)[count],
                         const Word (&seen)[count]) const {
    Word found[count];
    bool wins[count], ties[count], any_tie = false;
    unrolled<count>([&](unsigned k) {
      wins[k] = result[k] != no_result && word_of(mine[k]) < seen[k];
      any_tie |= ties[k] = result[k] != no_result && is_tie(mine[k], seen[k]);
    });
    if (any_tie)
      rank_ties(mine, result, seen, ties, wins);
    unrolled<count>([&](unsigned k) {
      found[k] = wins[k] && word_of(mine[k]) < seen[k]
                     ? atomicMin(entries + result[k], word_of(mine[k]))
                     : seen[k];
    });
    if constexpr (!is_exact)
      unrolled<count>([&](unsigned k) {
        const bool did_atomic_min = word_of(mine[k]) < seen[k];
        if (wins[k] && is_tie(mine[k], found[k]) &&
            !(did_atomic_min && found[k] == seen[k]))
          resolve(result[k], mine[k], found[k], did_atomic_min);
      });
  }

private:
  __device__ static bool is_tie(Candidate mine, Word entry) {
    return !is_exact && high_bits(word_of(mine)) == high_bits(entry) &&
           entry != empty;
  }

  template <unsigned count>
  __device__ void
  rank_ties(const Candidate (&mine)[count], const uint32_t (&result)[count],
            const Word (&seen)[count], const bool (&ties)[count],
            bool (&wins)[count]) const {
    Key keys[count];
    unrolled<count>([&](unsigned k) {
      const uint32_t position = uint32_t(seen[k]);
      if (ties[k])
        keys[k] =
            caches_low_bits && position < low_bits_end
                ? Word{high_bits(seen[k])} << 32 | __ldg(low_bits + result[k])
                : at(position).key();
    });
    unrolled<count>([&](unsigned k) {
      if (ties[k])
        wins[k] = S::precedes(mine[k], {keys[k], uint32_t(seen[k])});
    });
  }

  // Resolves a tie by comparing whole keys in a compare-and-swap loop, since
  // `atomicMin` would decide it by position alone.  If `atomicMin` has already
  // replaced `seen` with `mine`, the displaced element may be the better one,
  // so the two swap roles.
  __device__ void resolve(uint32_t result, Candidate mine, Word seen,
                          bool did_atomic_min) const {
    if (const Word own = word_of(mine); did_atomic_min && own < seen) {
      mine = at(uint32_t(seen));
      seen = own;
    }
    while (is_tie(mine, seen) && S::precedes(mine, at(uint32_t(seen)))) {
      const Word found = atomicCAS(entries + result, seen, word_of(mine));
      if (found == seen)
        return;
      seen = found;
    }
  }
};

} // namespace gm
