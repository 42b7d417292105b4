// A cell set up on the card, ready to be checked and timed.

#pragma once

#include "cell.cuh"
#include "timing.cuh"

constexpr size_t input_bytes = size_t{1} << 30;
constexpr size_t result_bytes = 6 * input_bytes,
                 workspace_bytes = input_bytes / 4;
constexpr unsigned grid = 4096, block = 256, card = 1;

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

template <class T> class Trial {
public:
  Trial(const Buffers &buffers, Cell cell, gm_kind kind)
      : buffers(buffers), cell(cell) {
    const bool plus = cell.pattern == Pattern::plus,
               power = cell.pattern == Pattern::power;
    const bool both = power || cell.pattern == Pattern::bounds;
    T *data = static_cast<T *>(buffers.data);
    expression = {data, plus ? data : nullptr, power};
    order = gm_order_for({power ? GM_REAL64 : kind, std::is_signed_v<T>, plus,
                          false, GM_METHOD_AUTO});
    source.operand[0] = gm_packed_view(data, kind, card, cell.shape);
    if (plus) {
      gm_view row = source.operand[0];
      row.step[GM_SLICES] = row.step[GM_PAGES] = 0;
      source.operand[1] = gm_packed(&row);
    }
    source.transform = power ? GM_ABS2 : GM_IDENTITY;

    const uint8_t value = gm_element_bytes(order.kind),
                  more = both ? sizeof(double) : 0;
    out = gm_results_in(buffers.results,
                        {{},
                         {value, sizeof(double), uint8_t(both * value), more,
                          uint8_t(more << gm_is_complex(order.kind))}},
                        gm_slices(cell.shape));
    if (gm_elements(cell.shape) * sizeof(T) > input_bytes ||
        gm_results_bytes(&out, gm_slices(cell.shape)) > result_bytes)
      throw std::invalid_argument("a cell is too large");
  }

  void reduce() const {
    gm_arena workspace{static_cast<char *>(buffers.workspace), 0, card};
    check(gm_kernels_reduce(order, &source, out, &workspace, nullptr));
  }

  // Fills the data, and checks the winners over results that were poisoned.
  Verdict verify() const {
    fill_kernel<<<grid, block>>>(static_cast<T *>(buffers.data), cell.shape,
                                 cell.pattern);
    check(cudaMemset(buffers.results, ~0,
                     gm_results_bytes(&out, gm_slices(cell.shape))));
    check(cudaMemset(buffers.verdict, 0, sizeof(Verdict)));
    reduce();
    for (size_t side = 0; side < gm_sides(&out); side++)
      check_kernel<<<grid, block>>>(expression, cell.shape, gm_side(&out, side),
                                    side == 1 || expression.b ? -1 : 1,
                                    buffers.verdict);
    return buffers.fetch_verdict();
  }

private:
  Buffers buffers;
  Cell cell;
  Expression<T> expression;
  gm_order order;
  gm_source source{};
  gm_results out;
};
