// Stateless random numbers for test data.  Each is a hash of its seed, so any
// thread can regenerate any element.

#pragma once

#include <cstdint>

// The SplitMix64 hash.
__device__ inline uint64_t hash(uint64_t seed) {
  uint64_t x = (seed + 1) * 0x9e3779b97f4a7c15;
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
  x = (x ^ x >> 27) * 0x94d049bb133111eb;
  return x ^ x >> 31;
}

// A uniform number in [0, 1).
__device__ inline double uniform(uint64_t seed) {
  return (hash(seed) >> 11) * 0x1p-53;
}
