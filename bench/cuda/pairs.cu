// Checks and times the searches over pairs.  Each argument is one of
//   nearest:TYPE:QUERIES:POINTS:COLUMNS:K:PATTERN
//   product:TYPE:ROWS:DEPTH:COLUMNS:0:random
// and is printed with its seconds.  bench_pairs.m reads that.

#include <cstdio>
#include <cstring>
#include <string>

#include "kernels/pairs/distance.cuh"
#include "random.cuh"
#include "timing.cuh"

namespace {

using namespace gm;

constexpr size_t buffer_bytes = size_t{2} << 30;
constexpr unsigned device = 1, samples = 512;

enum class Pattern { random, shifted, sorted, equal };
const char *const pattern_names[] = {"random", "shifted", "sorted", "equal"};

struct Job {
  char search[16], type[16], pattern_name[16];
  size_t m, n, columns, k;
  Pattern pattern;
};

// A thread fills one element.  Sorted points lie on a line that approaches the
// queries, so each is nearer than the one before.
template <class T>
__global__ void fill_kernel(T *data, size_t rows, size_t elements,
                            Pattern pattern, uint64_t seed) {
  const size_t k = thread_number();
  const double level = uniform(k + (seed << 40));
  if (k < elements)
    data[k] = T(std::is_integral_v<T>                    ? 1e6 * level
                : pattern == Pattern::shifted            ? level + 1e4
                : pattern == Pattern::equal && seed == 0 ? 0.5
                : pattern == Pattern::sorted && seed == 0
                    ? 2 - double(k % rows) / rows
                    : level);
}

// A block checks one random query, and its threads share the points.  For a
// sample of ranks, the number of points that come before the claimed neighbour
// must equal its rank.
template <class Real>
__global__ void check_nearest(Points<Real> points, Points<Real> queries,
                              gm_view out, unsigned *wrong) {
  const uint32_t query = hash(blockIdx.x) % queries.count;
  const auto distance = [&](uint32_t point) {
    Real sum = 0;
    for (uint32_t column = 0; column < points.columns; column++)
      sum += square(points(point, column) - queries(query, column));
    return sum;
  };
  for (uint32_t rank = 0; rank < out.extent[GM_ROWS]; rank += 1 + rank / 8) {
    const size_t place = gm_offset(&out, query, rank, 0);
    const uint32_t claimed =
        min(uint32_t(out.indices[place] - 1), points.count - 1);
    const Real own = distance(claimed);
    uint32_t before = 0;
    for (uint32_t first = 0; first < points.count; first += block_threads) {
      const uint32_t point = first + threadIdx.x;
      const Real other = point < points.count ? distance(point) : NAN;
      before +=
          __syncthreads_count(other < own || (other == own && point < claimed));
    }
    if (before != rank || own != static_cast<const Real *>(out.data)[place])
      *wrong = true;
  }
}

template <class T>
__global__ void check_product(gm_view a, gm_view b, gm_view out,
                              unsigned *wrong) {
  const size_t rows = out.extent[GM_SLICES],
               place = hash(thread_number()) % (rows * out.extent[GM_ROWS]);
  T best = 0;
  size_t winner = 0;
  for (size_t k = 0; k < a.extent[GM_ROWS]; k++) {
    const T sum = static_cast<T *>(a.data)[gm_offset(&a, place % rows, k, 0)] +
                  static_cast<T *>(b.data)[gm_offset(&b, k, place / rows, 0)];
    if (k == 0 || sum < best)
      best = sum, winner = k;
  }
  if (static_cast<T *>(out.data)[place] != best ||
      out.indices[place] != winner + 1)
    *wrong = true;
}

template <class T>
gm_view filled(gm_arena *arena, gm_element_type element_type, gm_shape shape,
               Pattern pattern, uint64_t seed) {
  const gm_view view = gm_arena_alloc_view(arena, element_type, shape, false);
  fill_kernel<<<blocks_for(gm_elements(shape)), block_threads>>>(
      static_cast<T *>(view.data), shape.inner, gm_elements(shape), pattern,
      seed);
  return view;
}

template <class T>
double seconds_for(const Job &job, gm_element_type element_type, gm_class type,
                   char *buffer) {
  gm_arena arena{buffer, 0, device};
  const bool is_product = std::strcmp(job.search, "product") == 0;
  const gm_view x = filled<T>(&arena, element_type,
                              is_product ? gm_shape{job.m, job.n, 1}
                                         : gm_shape{job.n, job.columns, 1},
                              job.pattern, 0),
                y = filled<T>(&arena, element_type,
                              {is_product ? job.n : job.m, job.columns, 1},
                              job.pattern, 1),
                out = gm_arena_alloc_view(
                    &arena, element_type,
                    {job.m, is_product ? job.columns : job.k, 1}, true);
  unsigned *wrong = take<unsigned>(&arena, 1);
  const double high = std::is_integral_v<T> ? INT32_MAX : double(INFINITY);
  const gm_product product{
      {x, y}, out, {type, type}, type, type == GM_SINGLE, 1, -high - 1, high};
  const gm_nearest nearest{GM_SQUARES, x, y, out, 0};
  const auto queue = [&](gm_arena workspace) {
    check(is_product ? gm_kernels_product(&product, &workspace, nullptr)
                     : gm_kernels_nearest(&nearest, &workspace, nullptr));
    return workspace.used;
  };
  if (queue({nullptr, arena.used, device}) > buffer_bytes)
    throw std::invalid_argument("a job is too large");

  check(cudaMemset(out.data, 0,
                   buffer + arena.used - static_cast<char *>(out.data)));
  queue(arena);
  if (is_product)
    check_product<T><<<samples / 16, block_threads>>>(x, y, out, wrong);
  else if constexpr (!std::is_integral_v<T>)
    check_nearest<T>
        <<<gm_min(job.m, samples / 4), block_threads>>>(x, y, out, wrong);
  unsigned verdict;
  check(cudaMemcpy(&verdict, wrong, sizeof verdict, cudaMemcpyDeviceToHost));
  if (verdict)
    throw std::runtime_error("wrong result");
  return median_seconds([&] { queue(arena); });
}

double seconds_for(const char *text, char *buffer) {
  Job job{};
  if (std::sscanf(text, "%15[a-z]:%15[a-z0-9]:%zu:%zu:%zu:%zu:%15s", job.search,
                  job.type, &job.m, &job.n, &job.columns, &job.k,
                  job.pattern_name) != 7)
    throw std::invalid_argument("cannot read a job");
  for (size_t k = 0; k < std::size(pattern_names); k++)
    if (std::strcmp(job.pattern_name, pattern_names[k]) == 0)
      job.pattern = Pattern(k);
  const std::string type = job.type;
  return type == "single"
             ? seconds_for<float>(job, GM_REAL32, GM_SINGLE, buffer)
         : type == "int32"
             ? seconds_for<int32_t>(job, GM_INT32, GM_I32, buffer)
             : seconds_for<double>(job, GM_REAL64, GM_DOUBLE, buffer);
}

} // namespace

int main(int count, char **argv) try {
  char *buffer;
  check(cudaMalloc(&buffer, buffer_bytes));
  for (int k = 1; k < count; k++)
    std::printf("%s %g\n", argv[k], seconds_for(argv[k], buffer));
} catch (const std::exception &error) {
  std::fprintf(stderr, "%s: %s\n", argv[0], error.what());
  return 1;
}
