// Times CUB on the cells of reductions.cu and scans.cu that are named as
// arguments, as far as the installed version supports them.  Prints "peer CUB
// VERSION", then "CELL seconds".  CUB has no algorithm for strided slices.

#include <cub/cub.cuh>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

#include <cmath>

#include "trial.cuh"

namespace {

template <class T> struct Arrays {
  const Buffers &buffers;
  const T *data = static_cast<const T *>(buffers.data);
  T *values = static_cast<T *>(buffers.results);
  char *indices = static_cast<char *>(buffers.results) + input_bytes;

  // Times `call (workspace, workspace_bytes)`.
  template <class Call> double seconds(Call call) const {
    return median_seconds([&] {
      size_t bytes = input_bytes;
      check(call(indices + 4 * input_bytes, bytes));
    });
  }
};

struct ColumnStart {
  int length;
  __host__ __device__ int operator()(int column) const {
    return column * length;
  }
};

// For several columns, returns the faster of CUB's two segmented forms: with
// offsets, or with a fixed segment size.
template <class T> double time_minima(const Arrays<T> &arrays, gm_shape shape) {
  if (shape.outer == 1)
    return arrays.seconds([&](void *workspace, size_t &bytes) {
      return cub::DeviceReduce::ArgMin(
          workspace, bytes, arrays.data, arrays.values,
          reinterpret_cast<int64_t *>(arrays.indices), shape.axis);
    });
  const auto by = [&](auto... columns) {
    return arrays.seconds([&](void *workspace, size_t &bytes) {
      return cub::DeviceSegmentedReduce::ArgMin(workspace, bytes, arrays.data,
                                                columns...);
    });
  };
  const auto starts = thrust::make_transform_iterator(
      thrust::make_counting_iterator(0), ColumnStart{int(shape.axis)});
  double seconds =
      by(reinterpret_cast<cub::KeyValuePair<int, T> *>(arrays.values),
         shape.outer, starts, starts + 1);
#if CUB_VERSION >= 300100
  seconds = fmin(seconds,
                 by(reinterpret_cast<cuda::std::pair<int, T> *>(arrays.values),
                    shape.outer, int(shape.axis)));
#endif
  return seconds;
}

#if CUB_VERSION >= 300600
template <class T> double time_bounds(const Arrays<T> &arrays, gm_shape shape) {
  auto *indices = reinterpret_cast<int64_t *>(arrays.indices);
  if (shape.outer > 1)
    return NAN;
  return arrays.seconds([&](void *workspace, size_t &bytes) {
    return cub::DeviceReduce::ArgMinMax(
        workspace, bytes, arrays.data, arrays.values, indices,
        arrays.values + 1, indices + 1, shape.axis);
  });
}

// Uses CUB's fastest form: unsorted, with ties broken arbitrarily.  For several
// columns, their length and k must be known at compile time.
double time_top_k(const Arrays<float> &arrays, gm_shape shape, size_t k) {
  namespace execution = cuda::execution;
  constexpr int length = 8192, few = 10;
  auto *indices = reinterpret_cast<int *>(arrays.indices);
  const cuda::counting_iterator<int> rows(0);
  const auto columns = [](auto *first, int step) {
    return cuda::make_strided_iterator(cuda::make_counting_iterator(first),
                                       step);
  };
  if (shape.outer == 1)
    return arrays.seconds([&](void *workspace, size_t &bytes) {
      return cub::DeviceTopK::MinPairs(
          workspace, bytes, arrays.data, arrays.values, rows, indices,
          int(shape.axis), int(k),
          execution::require(execution::determinism::not_guaranteed,
                             execution::output_ordering::unsorted));
    });
  if (shape.axis != length || k != few)
    return NAN;
  return arrays.seconds([&](void *workspace, size_t &bytes) {
    return cub::DeviceBatchedTopK::MinPairs(
        workspace, bytes, columns(arrays.data, length),
        columns(arrays.values, few), cuda::make_constant_iterator(rows),
        columns(indices, few), cuda::args::constant<length>{},
        cuda::args::constant<few>{},
        cuda::args::immediate{int64_t(shape.outer)},
        execution::require(execution::determinism::not_guaranteed,
                           execution::tie_break::unspecified,
                           execution::output_ordering::unsorted));
  });
}
#endif

template <class T> double time_cell(const Arrays<T> &arrays, const Cell &cell) {
  fill_kernel<<<grid, block>>>(static_cast<T *>(arrays.buffers.data),
                               cell.shape, cell.pattern);
#if CUB_VERSION >= 300600
  if (cell.pattern == Pattern::bounds)
    return time_bounds(arrays, cell.shape);
  if constexpr (std::is_same_v<T, float>)
    if (cell.operation == "top-k")
      return time_top_k(arrays, cell.shape, cell.number);
#endif
  return cell.pattern == Pattern::random && cell.operation.empty()
             ? time_minima(arrays, cell.shape)
             : NAN;
}

double seconds_for(const char *name, const Buffers &buffers) {
  const Cell cell(name);
  double seconds = NAN;
  cell.with_type([&](auto element, gm_element_type) {
    if constexpr (std::is_arithmetic_v<decltype(element)>)
      if (cell.shape.inner == 1)
        seconds = time_cell(Arrays<decltype(element)>{buffers}, cell);
  });
  return seconds;
}

} // namespace

int main(int count, char **argv) {
  std::printf("peer CUB %d.%d\n", CUB_MAJOR_VERSION, CUB_MINOR_VERSION);
  return time_jobs(count, argv, seconds_for);
}
