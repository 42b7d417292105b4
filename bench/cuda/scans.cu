// Checks and times the kernels with many winners to a slice, on the cells named
// as arguments.  The operation, and its number, is one of
//
//   running   moving:width   ranges:queries   table   top-k:k
//
// Prints "ceiling B/s", then "CELL seconds".  bench_scan_kernels.m reads it.

#include <cstdio>

#include "kernels/ranges/ranges.h"
#include "kernels/scan/scan.h"
#include "kernels/table/table.h"
#include "kernels/top_k/top_k.h"
#include "trial.cuh"

namespace {

constexpr unsigned checked_outputs = 1024;

enum class Operation { running, moving, ranges, table, top_k };

// What an output must satisfy: exactly `rank` elements in rows [first, end) of
// its slice are ordered before it.
struct Claim {
  size_t slice, page, first, end, rank;
};

struct Search {
  Operation operation;
  size_t number;
  gm_view in, out;
  gm_queries queries;

  __device__ Claim claim(size_t output) const {
    const size_t slice = output % out.extent[GM_SLICES];
    const size_t row = output / out.extent[GM_SLICES] % out.extent[GM_ROWS];
    const size_t page = output / out.stride[GM_PAGES],
                 length = in.extent[GM_ROWS];
    switch (operation) {
    case Operation::running:
      return {slice, page, 0, row + 1, 0};
    case Operation::moving:
      return {slice, page, row - min(row, number / 2),
              min(row + (number + 1) / 2, length), 0};
    case Operation::ranges:
      return {slice, page, size_t(queries.first[row]) - 1,
              size_t(queries.last[row]), 0};
    case Operation::table:
      return {page % in.extent[GM_SLICES], page / in.extent[GM_SLICES], slice,
              row + 1, 0};
    default:
      return {slice, page, 0, length, row};
    }
  }
};

// A block checks one random output, and its threads share the rows that the
// output covers.
template <class T>
__global__ void claim_kernel(Search search, Verdict *verdict) {
  const size_t output =
      size_t(uniform(blockIdx.x) *
             (search.out.stride[GM_PAGES] * search.out.extent[GM_PAGES]));
  const Claim claim = search.claim(output);
  const T value = static_cast<const T *>(search.out.data)[output];
  const double index = search.out.indices ? search.out.indices[output] : 0;
  __shared__ unsigned before;
  if (threadIdx.x == 0)
    before = 0;
  __syncthreads();
  unsigned own = 0;
  bool found = claim.first >= claim.end && value == 0;
  for (size_t row = claim.first + threadIdx.x; row < claim.end; row += block) {
    const T x = static_cast<const T *>(
        search.in.data)[gm_offset(&search.in, claim.slice, row, claim.page)];
    own += x < value || (x == value && row + 1 < index);
    found |= x == value && (row + 1 == index || !search.out.indices);
  }
  atomicAdd(&before, own);
  if ((!__syncthreads_or(found) || before != claim.rank) && threadIdx.x == 0)
    atomicAdd(&verdict->wrong, 1);
}

__global__ void bounds_kernel(double *first, double *last, gm_shape queries,
                              size_t length) {
  FOR_EACH_ELEMENT (k, queries) {
    const double a = floor(uniform(~k) * length) + 1;
    const double b = floor(uniform(~k >> 1) * length) + 1;
    first[k] = fmin(a, b);
    last[k] = fmax(a, b);
  }
}

Search search_of(const Cell &cell, gm_element_type element_type, void *data,
                 gm_arena *arena) {
  const std::string names[] = {"running", "moving", "ranges", "table", "top-k"};
  const auto name =
      std::find(std::begin(names), std::end(names), cell.operation);
  if (name == std::end(names))
    throw std::invalid_argument("bad operation " + cell.operation);
  const Operation operation = Operation(name - names);
  gm_shape out = cell.shape;
  if (operation == Operation::table)
    out = {out.axis, out.axis, gm_slices(out)};
  else if (operation == Operation::ranges || operation == Operation::top_k)
    out.axis = cell.number;
  Search search{operation,
                cell.number,
                gm_packed_view(data, element_type, device, cell.shape),
                gm_arena_alloc_view(arena, element_type, out,
                                    operation != Operation::table),
                {}};
  if (operation == Operation::ranges) {
    auto *bounds = static_cast<double *>(
        gm_arena_alloc(arena, 2 * cell.number * sizeof(double)));
    bounds_kernel<<<grid, block>>>(bounds, bounds + cell.number,
                                   {1, cell.number, 1}, cell.shape.axis);
    search.queries = {bounds, bounds + cell.number, 1, 1};
  }
  return search;
}

// The arena is passed by value, so that every call reuses the same workspace.
cudaError_t queue(const Search &search, gm_order order, gm_arena workspace) {
  switch (search.operation) {
  case Operation::table: {
    const gm_table table{order, search.in, search.out, 0};
    return gm_kernels_table(&table, &workspace, nullptr);
  }
  case Operation::top_k: {
    const gm_top_k top_k{order, search.in, search.out, 0};
    return gm_kernels_top_k(&top_k, &workspace, nullptr);
  }
  case Operation::ranges: {
    const gm_tree tree =
        gm_plan_tree(order, &search.in, search.in.extent[GM_ROWS], &workspace);
    return gm_kernels_ranges(&tree, true, search.queries, &search.out,
                             &workspace, nullptr);
  }
  default:
    gm_scan scan{};
    scan.order = order;
    scan.in = search.in;
    scan.out = search.out;
    scan.first = -ptrdiff_t(search.number / 2);
    scan.width = search.number;
    scan.origin = scan.direction = 1;
    return gm_kernels_scan(&scan, &workspace, nullptr);
  }
}

template <class T>
double time_cell(const Buffers &buffers, const char *name, Cell cell,
                 gm_element_type element_type) {
  gm_arena arena{static_cast<char *>(buffers.results), 0, device};
  check(cudaMemset(buffers.results, ~0, result_bytes));
  const Search search = search_of(cell, element_type, buffers.data, &arena);
  const gm_order order = gm_order_for(
      {element_type, std::is_signed_v<T>, false, false, GM_METHOD_AUTO});
  const auto launch = [&] { check(queue(search, order, arena)); };
  if (gm_elements(cell.shape) * sizeof(T) > input_bytes ||
      arena.used + input_bytes > result_bytes)
    throw std::invalid_argument("a cell is too large");

  fill_kernel<<<grid, block>>>(static_cast<T *>(buffers.data), cell.shape,
                               cell.pattern);
  launch();
  check(cudaMemset(buffers.verdict, 0, sizeof(Verdict)));
  claim_kernel<T><<<checked_outputs, block>>>(search, buffers.verdict);
  if (buffers.fetch_verdict().wrong > 0)
    throw std::runtime_error(std::string("wrong result in ") + name);
  return median_seconds(launch);
}

double seconds_for(const char *name, const Buffers &buffers) {
  const Cell cell(name);
  double seconds = 0;
  cell.with_type([&](auto element, gm_element_type element_type) {
    if constexpr (std::is_arithmetic_v<decltype(element)>)
      seconds = time_cell<decltype(element)>(buffers, name, cell, element_type);
    else
      throw std::invalid_argument("complex numbers have no exact type");
  });
  return seconds;
}

} // namespace

int main(int count, char **argv) {
  return time_jobs(count, argv, seconds_for);
}
