// Checks and times the kernels, and CUB, on the cells named as arguments.
// Prints "ceiling B/s" and "link B/s", then for each cell
// "CELL our-seconds CUB-seconds unsettled-slices".  bench_kernels.m reads it.

#include <cub/device/device_reduce.cuh>
#include <cub/device/device_segmented_reduce.cuh>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

#include <cmath>
#include <cstdio>

#include "cell.cuh"
#include "timing.cuh"

namespace {

constexpr size_t input_bytes = size_t{1} << 30;
constexpr unsigned grid = 4096, block = 256;

struct Buffers {
  void *data, *values, *workspace;
  double *indices;
  Verdict *verdict;

  Buffers() {
    check(cudaMalloc(&data, input_bytes));
    check(cudaMalloc(&values, input_bytes));
    check(cudaMalloc(&indices, 4 * input_bytes));
    check(cudaMalloc(&workspace, gm_kernels_workspace(input_bytes)));
    check(cudaMalloc(&verdict, sizeof *verdict));
  }
};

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
      size_t bytes = gm_kernels_workspace(input_bytes);
      check(shape.count == 1
                ? cub::DeviceReduce::ArgMin(
                      buffers.workspace, bytes, data,
                      static_cast<T *>(buffers.values),
                      reinterpret_cast<int64_t *>(buffers.indices),
                      shape.length)
                : cub::DeviceSegmentedReduce::ArgMin(
                      buffers.workspace, bytes, data,
                      reinterpret_cast<cub::KeyValuePair<int, T> *>(
                          buffers.indices),
                      shape.count, starts, starts + 1));
    };
    if (shape.stride == 1)
      return median_seconds(argmin);
  }
  return NAN;
}

template <class T>
void run(const Buffers &buffers, const char *name, Cell cell, gm_kind kind) {
  if (gm_elements(cell.shape) * sizeof(T) > input_bytes ||
      cell.shape.length < 2)
    throw std::invalid_argument(std::string("no room for ") + name);
  T *data = static_cast<T *>(buffers.data);
  const gm_order order =
      gm_order_for({kind, std::is_signed_v<T>, false, false, GM_METHOD_AUTO});
  const auto reduce = [&] {
    check(gm_kernels_reduce(order, cell.shape, data,
                            {buffers.values, buffers.indices},
                            buffers.workspace, nullptr));
  };

  fill_kernel<<<grid, block>>>(data, cell.shape, cell.pattern);
  check(
      cudaMemset(buffers.indices, ~0, gm_slices(cell.shape) * sizeof(double)));
  check(cudaMemset(buffers.verdict, 0, sizeof(Verdict)));
  reduce();
  check_kernel<<<grid, block>>>(data, cell.shape,
                                static_cast<const T *>(buffers.values),
                                buffers.indices, buffers.verdict);
  check(cudaGetLastError());
  Verdict verdict;
  check(cudaMemcpy(&verdict, buffers.verdict, sizeof verdict,
                   cudaMemcpyDeviceToHost));
  if (verdict.wrong > 0)
    throw std::runtime_error(std::string("wrong result in ") + name);

  const double ours = median_seconds(reduce);
  const double cub =
      cell.pattern == Pattern::random ? time_cub<T>(buffers, cell.shape) : NAN;
  std::printf("%s %g %g %llu\n", name, ours, cub, verdict.unsettled);
}

} // namespace

int main(int argc, char **argv) try {
  const Buffers buffers;
  fill_kernel<<<grid, block>>>(static_cast<int32_t *>(buffers.data),
                               {1, input_bytes / sizeof(int32_t), 1},
                               Pattern::random);
  std::printf("ceiling %g\n",
              read_ceiling(buffers.data, input_bytes,
                           static_cast<unsigned *>(buffers.values)));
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
