// Checks and times the kernels, and CUB, on the cells named as arguments.
// Prints "ceiling B/s" and "link B/s", then for each cell
// "CELL our-seconds CUB-seconds unsettled-slices".  bench_kernels.m reads it.

#include <cub/device/device_reduce.cuh>
#include <cub/device/device_segmented_reduce.cuh>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

#include <cmath>
#include <cstdio>

#include "trial.cuh"

namespace {

struct ColumnStart {
  int length;
  __host__ __device__ int operator()(int column) const {
    return column * length;
  }
};

// CUB has no form for strided slices.
template <class T> double time_cub(const Buffers &buffers, gm_shape shape) {
  if constexpr (std::is_arithmetic_v<T>) {
    const T *data = static_cast<const T *>(buffers.data);
    const auto starts = thrust::make_transform_iterator(
        thrust::make_counting_iterator(0), ColumnStart{int(shape.length)});
    const auto argmin = [&] {
      size_t bytes = workspace_bytes;
      check(shape.count == 1
                ? cub::DeviceReduce::ArgMin(
                      buffers.workspace, bytes, data,
                      static_cast<T *>(buffers.results),
                      static_cast<int64_t *>(buffers.results) + 1, shape.length)
                : cub::DeviceSegmentedReduce::ArgMin(
                      buffers.workspace, bytes, data,
                      static_cast<cub::KeyValuePair<int, T> *>(buffers.results),
                      shape.count, starts, starts + 1));
    };
    if (shape.stride == 1)
      return median_seconds(argmin);
  }
  return NAN;
}

template <class T>
void run(const Buffers &buffers, const char *name, Cell cell, gm_kind kind) {
  const Trial<T> trial(buffers, cell, kind);
  const Verdict verdict = trial.verify();
  if (verdict.wrong > 0)
    throw std::runtime_error(std::string("wrong result in ") + name);
  const double ours = median_seconds([&] { trial.reduce(); });
  const double cub =
      cell.pattern == Pattern::random ? time_cub<T>(buffers, cell.shape) : NAN;
  std::printf("%s %g %g %llu\n", name, ours, cub, verdict.unsettled);
}

} // namespace

int main(int argc, char **argv) try {
  const Buffers buffers;
  std::printf("ceiling %g\n", buffers.ceiling());
  std::printf("link %g\n", link_rate(buffers.data, input_bytes));

  for (int k = 1; k < argc; k++) {
    const Cell cell(argv[k]);
    cell.with_type([&](auto element, gm_kind kind) {
      run<decltype(element)>(buffers, argv[k], cell, kind);
    });
  }
} catch (const std::exception &error) {
  std::fprintf(stderr, "%s: %s\n", argv[0], error.what());
  return 1;
}
