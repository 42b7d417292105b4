// The device buffers and the main loop that the benchmarks share.  `Trial` sets
// up one cell (see cell.cuh) on the device, so that its reduction can be
// checked and timed.

#pragma once

#include <cstdio>

#include "cell.cuh"
#include "timing.cuh"

constexpr size_t input_bytes = size_t{1} << 30;
constexpr size_t result_bytes = 6 * input_bytes,
                 workspace_bytes = input_bytes / 4;
constexpr unsigned grid = 4096, block = 256, device = 1;

struct Buffers {
  void *data, *results, *workspace;
  Verdict *verdict;

  Buffers() {
    check(cudaMalloc(&data, input_bytes));
    check(cudaMalloc(&results, result_bytes));
    check(cudaMalloc(&workspace, workspace_bytes));
    check(cudaMalloc(&verdict, sizeof *verdict));
  }

  double ceiling() const {
    fill_kernel<<<grid, block>>>(static_cast<int32_t *>(data),
                                 {1, input_bytes / sizeof(int32_t), 1},
                                 Pattern::random);
    return read_ceiling(data, input_bytes, static_cast<unsigned *>(results));
  }

  Verdict fetch_verdict() const {
    check(cudaGetLastError());
    Verdict copy;
    check(cudaMemcpy(&copy, verdict, sizeof copy, cudaMemcpyDeviceToHost));
    return copy;
  }
};

// The body of `main`: prints the peak read rate, and then the result of
// `seconds_for` on each argument.
inline int time_jobs(int count, char **argv,
                     double (*seconds_for)(const char *, const Buffers &)) try {
  const Buffers buffers;
  std::printf("ceiling %g\n", buffers.ceiling());
  for (int k = 1; k < count; k++)
    std::printf("%s %g\n", argv[k], seconds_for(argv[k], buffers));
  return 0;
} catch (const std::exception &error) {
  std::fprintf(stderr, "%s: %s\n", argv[0], error.what());
  return 1;
}

template <class T> class Trial {
public:
  Trial(const Buffers &buffers, Cell cell, gm_element_type element_type)
      : buffers(buffers), cell(cell) {
    const bool both = cell.pattern == Pattern::bounds;
    order = gm_order_for(
        {element_type, std::is_signed_v<T>, false, false, GM_METHOD_AUTO});
    in = gm_packed_view(buffers.data, element_type, device, cell.shape);

    const uint8_t value = gm_element_bytes(order.element_type),
                  more = both ? sizeof(double) : 0;
    out = gm_results_in(buffers.results,
                        {{},
                         {value, sizeof(double), uint8_t(both * value), more,
                          uint8_t(more << gm_is_complex(order.element_type))}},
                        gm_slices(cell.shape));
    if (gm_elements(cell.shape) * sizeof(T) > input_bytes ||
        gm_results_bytes(&out, gm_slices(cell.shape)) > result_bytes)
      throw std::invalid_argument("a cell is too large");
  }

  void reduce() const {
    gm_arena workspace{static_cast<char *>(buffers.workspace), 0, device};
    check(gm_kernels_reduce(order, &in, nullptr, out, &workspace, nullptr));
  }

  // Fills the input, poisons the results, runs the reduction once and checks
  // its winners.
  Verdict verify() const {
    fill_kernel<<<grid, block>>>(static_cast<T *>(buffers.data), cell.shape,
                                 cell.pattern);
    check(cudaMemset(buffers.results, ~0,
                     gm_results_bytes(&out, gm_slices(cell.shape))));
    check(cudaMemset(buffers.verdict, 0, sizeof(Verdict)));
    reduce();
    for (size_t side = 0; side < gm_sides(&out); side++)
      check_kernel<<<grid, block>>>(Measured<T>{static_cast<T *>(buffers.data)},
                                    cell.shape, gm_side(&out, side),
                                    side == 1 ? -1 : 1, buffers.verdict);
    return buffers.fetch_verdict();
  }

private:
  Buffers buffers;
  Cell cell;
  gm_order order;
  gm_view in;
  gm_results out;
};
