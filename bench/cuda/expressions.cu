// Checks and times the interpreter's kernels.  Prints "ceiling B/s" (the peak
// read rate), and then "NAME seconds bytes-moved" for each expression.
// bench_expressions.m reads the output, and ../peers/expressions.py has the
// same expressions.

#include <cstdio>
#include <cstdlib>

#include "kernels/common/branchless.cuh"
#include "kernels/evaluate/evaluate.h"
#include "ops/evaluate.h"
#include "trial.cuh"

extern "C" {
#include "graph/operators.h"
#include "ir/compile.h"
}

namespace {

// Builds the IR of an expression over the rows and columns of one matrix.
struct Matrix {
  size_t rows, columns;
  gm_ir ir{};

  Matrix(size_t row_count, size_t column_count)
      : rows(row_count), columns(column_count) {
    gm_start_ir(&ir, {2, {rows, columns}, {}});
  }

  template <class T>
  gm_term load(const T *data, ptrdiff_t row_stride, ptrdiff_t column_stride) {
    const gm_class type = sizeof(T) == sizeof(float) ? GM_SINGLE : GM_DOUBLE;
    const gm_access access{
        {data, 0, type, false, {row_stride, column_stride}, 0},
        {0, device, 0, 0, nullptr}};
    return {type, gm_emit_load(&ir, access, 0), 0};
  }
  template <class T> gm_term whole(const T *data) {
    return load(data, 1, rows);
  }
  template <class T> gm_term column(const T *data) { return load(data, 1, 0); }
  template <class T> gm_term row(const T *data) { return load(data, 0, 1); }
  gm_term number(double value) {
    return {GM_DOUBLE, gm_emit_constant(&ir, value), 0};
  }

  // The result has the class of the first operand.
  gm_term operator()(gm_operator op, gm_term a, gm_term b = {}) {
    gm_term operands[] = {a, b};
    return gm_emit_operator(&ir, op, operands, a.type, true);
  }
};

// The reference for the check.  `value (row, column)` is the same expression,
// compiled by nvcc.
template <class T, class Value> struct Compiled {
  static constexpr bool may_be_unresolved = false;
  Value value;
  size_t rows;

  __device__ double operator()(size_t k) const {
    return value(k % rows, k / rows);
  }
  __device__ double claimed(const void *values, size_t slice) const {
    return static_cast<const T *>(values)[slice];
  }
};

template <class Elements, class T>
__global__ void check_stored(Elements elements, gm_shape shape, const T *stored,
                             Verdict *verdict) {
  FOR_EACH_ELEMENT (k, shape)
    if (stored[k] != elements(k))
      atomicAdd(&verdict->wrong, 1);
}

enum class Use { column_maxima, row_maxima, column_bounds, store };

template <class T, class Value>
void run(const Buffers &buffers, const char *name, Use use, Matrix &m,
         gm_term result, size_t bytes_read, Value value) {
  const Compiled<T, Value> expected{value, m.rows};
  const size_t row_dim = use == Use::row_maxima;
  m.ir.loop.searched[row_dim] = use != Use::store;
  gm_finish_ir(&m.ir, result);
  gm_compiled *compiled = nullptr;
  gm_compile(&m.ir, row_dim, &compiled);
  gm_free_ir(&m.ir);
  const gm_program program = *gm_last_program(compiled);
  std::free(compiled);
  const gm_element_type element_type =
      gm_criteria_of_class(result.type, false).element_type;
  const gm_view in = gm_lazy_view(&program, element_type, device);
  const gm_shape shape = gm_shape_of(&in);
  const uint8_t both = use == Use::column_bounds, more = both * sizeof(double);
  const gm_results out = gm_results_in(
      buffers.results,
      {{}, {sizeof(T), sizeof(double), uint8_t(both * sizeof(T)), more, more}},
      gm_slices(shape));
  const auto queue = [&] {
    gm_arena workspace{static_cast<char *>(buffers.workspace), 0, device};
    check(use == Use::store
              ? gm_kernels_evaluate(&program, gm_lazy_box(&in), buffers.results,
                                    &workspace, nullptr)
              : gm_kernels_reduce(gm_order_for({element_type, true, true, false,
                                                GM_METHOD_AUTO}),
                                  &in, &program, out, &workspace, nullptr));
  };

  const size_t bytes_written = use == Use::store
                                   ? gm_stored_bytes(&in)
                                   : gm_results_bytes(&out, gm_slices(shape));
  check(cudaMemset(buffers.results, ~0, bytes_written));
  check(cudaMemset(buffers.verdict, 0, sizeof(Verdict)));
  queue();
  if (use == Use::store)
    check_stored<<<grid, block>>>(
        expected, shape, static_cast<T *>(buffers.results), buffers.verdict);
  else
    for (size_t side = 0; side < gm_sides(&out); side++)
      check_kernel<<<grid, block>>>(expected, shape, gm_side(&out, side),
                                    side == 0 ? -1 : 1, buffers.verdict);
  if (buffers.fetch_verdict().wrong > 0)
    throw std::runtime_error(std::string("wrong result in ") + name);
  std::printf("%s %g %zu\n", name, median_seconds(queue),
              bytes_read + bytes_written);
}

template <class T> const T *filled(void *memory) {
  fill_kernel<<<grid, block>>>(static_cast<T *>(memory),
                               {1, input_bytes / sizeof(T), 1},
                               Pattern::random);
  return static_cast<T *>(memory);
}

template <class T>
void run_plus(const Buffers &buffers, const char *name, Use use, Matrix m) {
  const T *u = filled<T>(buffers.data);
  run<T>(
      buffers, name, use, m, m(GM_OP_PLUS, m.whole(u), m.row(u)),
      sizeof(T) * (m.rows + 1) * m.columns,
      [=] __device__(size_t i, size_t j) { return u[i + m.rows * j] + u[j]; });
}

template <class T> void run_sum(const Buffers &buffers, const char *name) {
  Matrix m{16384, input_bytes / sizeof(T) / 16384};
  const T *x = filled<T>(buffers.data),
          *y = filled<T>(static_cast<char *>(buffers.results) + input_bytes);
  run<T>(buffers, name, Use::store, m, m(GM_OP_PLUS, m.whole(x), m.whole(y)),
         2 * input_bytes, [=] __device__(size_t i, size_t j) {
           return x[i + m.rows * j] + y[i + m.rows * j];
         });
}

void run_utility(const Buffers &buffers) {
  Matrix m{16384, 16384};
  const double *c = filled<double>(buffers.data), *k = c + m.rows,
               *v = k + m.columns;
  run<double>(buffers, "utility", Use::column_maxima, m,
              m(GM_OP_PLUS,
                m(GM_OP_LOG, m(GM_OP_MAX, m(GM_OP_MINUS, m.column(c), m.row(k)),
                               m.number(0))),
                m.column(v)),
              0, [=] __device__(size_t i, size_t j) {
                return gm::log(fmax(c[i] - k[j], 0.0)) + v[i];
              });
}

void run_error(const Buffers &buffers) {
  Matrix m{8192, 8192};
  const double *x = filled<double>(buffers.data), *y = x + m.rows * m.columns;
  run<double>(buffers, "error", Use::column_maxima, m,
              m(GM_OP_RDIVIDE,
                m(GM_OP_ABS, m(GM_OP_MINUS, m.whole(x), m.whole(y))),
                m(GM_OP_PLUS, m(GM_OP_ABS, m.whole(y)), m.number(1))),
              input_bytes, [=] __device__(size_t i, size_t j) {
                const size_t k = i + m.rows * j;
                return fabs(x[k] - y[k]) / (fabs(y[k]) + 1);
              });
}

void run_distance(const Buffers &buffers) {
  Matrix m{32768, 32768};
  const float *x = filled<float>(buffers.data), *y = x + m.rows,
              *a = y + m.rows, *b = a + m.columns;
  const auto square = [&](const float *down, const float *across) {
    return m(GM_OP_SQUARE, m(GM_OP_MINUS, m.column(down), m.row(across)));
  };
  run<float>(buffers, "distance", Use::column_maxima, m,
             m(GM_OP_PLUS, square(x, a), square(y, b)), 0,
             [=] __device__(size_t i, size_t j) {
               const float dx = x[i] - a[j], dy = y[i] - b[j];
               return __fmul_rn(dx, dx) + __fmul_rn(dy, dy);
             });
}

void run_power(const Buffers &buffers) {
  Matrix m{1024, 65536};
  const double *z = filled<double>(buffers.data);
  const gm_term re = m.load(z, 2, 2 * m.rows),
                im = m.load(z + 1, 2, 2 * m.rows);
  run<double>(buffers, "power", Use::column_bounds, m,
              m(GM_OP_PLUS, m(GM_OP_TIMES, re, re), m(GM_OP_TIMES, im, im)),
              input_bytes, [=] __device__(size_t i, size_t j) {
                const double *part = z + 2 * (i + m.rows * j);
                return __dmul_rn(part[0], part[0]) +
                       __dmul_rn(part[1], part[1]);
              });
}

} // namespace

int main(int, char **argv) try {
  const Buffers buffers;
  std::printf("ceiling %g\n", buffers.ceiling());
  run_utility(buffers);
  run_error(buffers);
  run_distance(buffers);
  run_power(buffers);
  run_plus<double>(buffers, "plus-rows", Use::row_maxima, {11585, 11585});
  run_plus<double>(buffers, "plus-columns", Use::column_maxima, {11585, 11585});
  run_plus<float>(buffers, "plus-rows-single", Use::row_maxima, {16384, 16384});
  run_plus<double>(buffers, "plus-short-rows", Use::row_maxima, {1 << 24, 8});
  run_plus<double>(buffers, "plus-short-columns", Use::column_maxima,
                   {128, 1 << 20});
  run_sum<double>(buffers, "sum");
  run_sum<float>(buffers, "sum-single");
} catch (const std::exception &error) {
  std::fprintf(stderr, "%s: %s\n", argv[0], error.what());
  return 1;
}
