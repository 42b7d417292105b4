// The winner so far of each result, which any thread may challenge at any time.
//
// An entry is one word: the first 32 bits of the winner's key, and below them
// its position.  So for most element types `atomicMin` does it all.  Wider keys
// need their other bits only if the first tie.

#pragma once

#include "kernels/common/scanner.cuh"

namespace gm {

constexpr uint32_t no_result = UINT32_MAX;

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
  // The last 32 bits of each winner's key, as they were once the elements
  // before `tails_end` had been entered.  They spare a load from anywhere in
  // the array.
  uint32_t *tails, tails_end;

  __device__ static uint32_t head(Word word) { return word >> 32; }
  __device__ static Word word_of(Candidate candidate) {
    return Word{uint32_t(candidate.key() >> (8 * sizeof(Key) - 32))} << 32 |
           candidate.position();
  }

  __device__ Candidate at(uint32_t position) const {
    return {S::R::key(elements[position], order), position};
  }

  // Each of a thread's candidates challenges the entry of its result.  Every
  // step is done for them all, so that their waits overlap.
  template <unsigned count>
  __device__ void enter(const Candidate (&mine)[count],
                        const uint32_t (&result)[count]) const {
    // The multiprocessor's cache may be out of date.  But entries only improve,
    // and what loses to an old one has lost.
    Word seen[count], found[count];
    bool wins[count], ties[count], any_tie = false;
    unrolled<count>([&](unsigned k) {
      seen[k] = result[k] != no_result ? __ldca(entries + result[k]) : vacant;
    });
    unrolled<count>([&](unsigned k) {
      wins[k] = result[k] != no_result && word_of(mine[k]) < seen[k];
      any_tie |= ties[k] = is_tie(mine[k], seen[k]);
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
        const bool has_met = word_of(mine[k]) < seen[k];
        if (wins[k] && is_tie(mine[k], found[k]) &&
            !(has_met && found[k] == seen[k]))
          resolve(result[k], mine[k], found[k], has_met);
      });
  }

private:
  __device__ static bool is_tie(Candidate mine, Word entry) {
    return !is_exact && head(word_of(mine)) == head(entry) && entry != vacant;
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
        keys[k] = has_tails && position < tails_end
                      ? Word{head(seen[k])} << 32 | __ldg(tails + result[k])
                      : at(position).key();
    });
    unrolled<count>([&](unsigned k) {
      if (ties[k])
        wins[k] = S::precedes(mine[k], {keys[k], uint32_t(seen[k])});
    });
  }

  // For a tie that `atomicMin` cannot be trusted with.  If that has met `seen`
  // and put it out, it is `seen` that tries to get back.
  __device__ void resolve(uint32_t result, Candidate mine, Word seen,
                          bool has_met) const {
    if (const Word own = word_of(mine); has_met && own < seen) {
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
