// A cell is one benchmark case, written "class:inner:axis:outer:pattern", with
// ":operation:number" appended for scans.cu.  This header parses a cell,
// generates its data and checks its results.  The check compares native values,
// so it is independent of the keys that the kernels use.

#pragma once

#include <cuda/std/complex>
#include <cuda/std/limits>
#include <sstream>
#include <stdexcept>
#include <string>

#include "kernels/reduce/reduce.h"
#include "random.cuh"

enum class Pattern {
  random,
  sorted,
  reversed,
  constant,
  half_nan,
  bounds, // gpubounds with five outputs, on random data
};

struct Cell {
  std::string type;
  gm_shape shape;
  Pattern pattern;
  std::string operation;
  size_t number = 0;

  explicit Cell(const std::string &text) {
    std::istringstream in(text);
    std::string name;
    char colon;
    std::getline(in, type, ':');
    in >> shape.inner >> colon >> shape.axis >> colon >> shape.outer >> colon;
    std::getline(in, name, ':');
    std::getline(in, operation, ':');
    in >> number;
    pattern = pattern_named(name);
  }

  static Pattern pattern_named(const std::string &name) {
    const char *names[] = {"random",   "sorted",   "reversed",
                           "constant", "half-nan", "bounds"};
    for (int k = 0; k <= int(Pattern::bounds); k++)
      if (name == names[k])
        return Pattern(k);
    throw std::invalid_argument("bad pattern " + name);
  }

  // Calls `body (T {}, element_type)` for the cell's class.
  template <class Body> void with_type(Body body) const {
    if (type == "double")
      body(double{}, GM_REAL64);
    else if (type == "single")
      body(float{}, GM_REAL32);
    else if (type == "int32")
      body(int32_t{}, GM_INT32);
    else if (type == "uint16")
      body(uint16_t{}, GM_INT16);
    else if (type == "uint8")
      body(uint8_t{}, GM_INT8);
    else if (type == "cdouble")
      body(cuda::std::complex<double>{}, GM_COMPLEX64);
    else if (type == "csingle")
      body(cuda::std::complex<float>{}, GM_COMPLEX32);
    else
      throw std::invalid_argument("bad class " + type);
  }
};

// A grid-stride loop: each thread takes one element at a time.
#define FOR_EACH_ELEMENT(k, shape)                                             \
  for (size_t k = blockIdx.x * size_t{blockDim.x} + threadIdx.x;               \
       k < shape.inner * shape.axis * shape.outer;                             \
       k += size_t{gridDim.x} * blockDim.x)

template <class T>
__global__ void fill_kernel(T *data, gm_shape shape, Pattern pattern) {
  using limits = cuda::std::numeric_limits<T>;
  FOR_EACH_ELEMENT (k, shape) {
    const double ramp = (k / shape.inner % shape.axis + 0.5) / shape.axis;
    const double level = pattern == Pattern::sorted     ? ramp
                         : pattern == Pattern::reversed ? 1 - ramp
                         : pattern == Pattern::constant ? 0.75
                                                        : uniform(k);
    if constexpr (std::is_integral_v<T>)
      data[k] =
          T(limits::min() + level * (1.0 + limits::max() - limits::min()));
    else if constexpr (std::is_floating_point_v<T>)
      data[k] = pattern == Pattern::half_nan && uniform(~k) < 0.5
                    ? limits::quiet_NaN()
                    : T(2 * level - 1);
    else
      data[k] = T(2 * level - 1, 2 * uniform(~k) - 1);
  }
}

template <class T> __device__ double measure(T x) {
  if constexpr (std::is_arithmetic_v<T>)
    return x;
  else
    return hypot(double(x.real()), double(x.imag()));
}

// Reads a cell's elements and its claimed winners as doubles for the check.  A
// complex number is read as its magnitude.
template <class T> struct Measured {
  static constexpr bool may_be_unresolved = !std::is_arithmetic_v<T>;
  const T *data;

  __device__ double operator()(size_t k) const { return measure(data[k]); }
  __device__ double claimed(const void *values, size_t slice) const {
    return measure(static_cast<const T *>(values)[slice]);
  }
};

struct Verdict {
  unsigned long long wrong, unresolved;
};

// Each thread compares elements with the winner claimed for their slice: the
// minimum, or with a `sign` of -1 the maximum.
template <class Elements>
__global__ void check_kernel(Elements elements, gm_shape shape,
                             gm_winners winners, double sign,
                             Verdict *verdict) {
  FOR_EACH_ELEMENT (k, shape) {
    const size_t row = k / shape.inner % shape.axis + 1;
    const size_t slice =
        k % shape.inner + k / (shape.inner * shape.axis) * shape.inner;
    const double index = winners.indices[slice];
    if (Elements::may_be_unresolved && index == GM_UNRESOLVED) {
      if (row == 1)
        atomicAdd(&verdict->unresolved, 1);
      continue;
    }
    const double x = sign * elements(k);
    const double best = sign * elements.claimed(winners.values, slice);
    const bool fits = row == index  ? x == best || (isnan(x) && isnan(best))
                      : isnan(best) ? isnan(x) && index == 1
                      : row < index ? !(x <= best)
                                    : !(x < best);
    if (!fits || !(index >= 1 && index <= shape.axis))
      atomicAdd(&verdict->wrong, 1);
  }
}
