// The values that the kernels reduce.  A candidate holds the key and the
// position of the best element seen so far.  Every candidate type has these
// functions:
//
//   none ()          the worst key at position 0, which is also right for a
//                    slice where every element has the worst key;
//   offer (later)    takes `later` if its key is lower;
//   merge (other)    the same for any position: a tie goes to the lower one;
//   moved (k, d)     the same candidate at k * position + d.

#pragma once

#include <cstdint>

namespace gm {

template <class Key> struct WideCandidate {
  static constexpr size_t max_positions = size_t{1} << 31;

  Key key_;
  uint32_t position_;

  __device__ static WideCandidate make(Key key, uint32_t position) {
    return {key, position};
  }
  __device__ static WideCandidate none() { return {Key(~Key{0}), 0}; }

  __device__ Key key() const { return key_; }
  __device__ uint32_t position() const { return position_; }
  __device__ WideCandidate moved(uint32_t scale, uint32_t shift) const {
    return {key_, scale * position_ + shift};
  }

  __device__ void offer(WideCandidate later) {
    if (later.key_ < key_)
      *this = later;
  }
  __device__ void merge(WideCandidate other) {
    if (other.key_ < key_ ||
        (other.key_ == key_ && other.position_ < position_))
      *this = other;
  }
};

// An 8- or 16-bit key sits above its position in one word, so that a single
// `min` compares keys and breaks ties.
template <class Key> struct NarrowCandidate {
  static constexpr unsigned position_bits = 32 - 8 * sizeof(Key);
  static constexpr size_t max_positions = size_t{1} << position_bits;

  uint32_t word;

  __device__ static NarrowCandidate make(Key key, uint32_t position) {
    return {uint32_t{key} * uint32_t{max_positions} + position};
  }
  // Like `make`, for key number `lane` of the keys packed in the word `keys`.
  // It takes one instruction.
  __device__ static NarrowCandidate pick(uint32_t keys, unsigned lane,
                                         uint32_t position) {
    const unsigned selector =
        sizeof(Key) == 1 ? 0x0654 + 0x1000 * lane : 0x1054 + 0x2200 * lane;
    return {__byte_perm(keys, position, selector)};
  }
  __device__ static NarrowCandidate none() { return make(Key(~0), 0); }

  __device__ Key key() const { return Key(word >> position_bits); }
  __device__ uint32_t position() const { return word % max_positions; }
  __device__ NarrowCandidate moved(uint32_t scale, uint32_t shift) const {
    return {word + (scale - 1) * position() + shift};
  }

  // The same element as ranked by the reverse order.  The caller passes the
  // candidate's own position, so that one subtraction is enough.
  __device__ NarrowCandidate reversed(uint32_t position) const {
    return {none().word + 2 * position - word};
  }

  __device__ void offer(NarrowCandidate later) { word = min(word, later.word); }
  __device__ void merge(NarrowCandidate other) { offer(other); }
};

// Complex keys are approximate, so this also keeps the second and third lowest
// keys.  The second reveals a near tie, and the third whether more than two
// elements are in it.
struct ApproximateCandidate {
  using Ranked = WideCandidate<uint32_t>;
  static constexpr size_t max_positions = Ranked::max_positions;

  Ranked best, second;
  uint32_t third_key;

  __device__ static ApproximateCandidate make(uint32_t key, uint32_t position) {
    return {{key, position}, Ranked::none(), UINT32_MAX};
  }
  __device__ static ApproximateCandidate none() { return make(UINT32_MAX, 0); }

  __device__ uint32_t key() const { return best.key(); }
  __device__ uint32_t position() const { return best.position(); }
  __device__ ApproximateCandidate moved(uint32_t scale, uint32_t shift) const {
    return {best.moved(scale, shift), second.moved(scale, shift), third_key};
  }

  __device__ void offer(ApproximateCandidate later) {
    join(later, later.key() < key());
  }
  __device__ void merge(ApproximateCandidate other) {
    join(other, other.key() < key() ||
                    (other.key() == key() && other.position() < position()));
  }

private:
  __device__ void join(ApproximateCandidate other, bool other_wins) {
    const Ranked loser = other_wins ? best : other.best;
    best = other_wins ? other.best : best;
    third_key = min(third_key, other.third_key);
    offer_as_second(other.second);
    offer_as_second(loser);
  }
  __device__ void offer_as_second(Ranked other) {
    third_key = min(third_key, max(second.key(), other.key()));
    second.offer(other);
  }
};

} // namespace gm
