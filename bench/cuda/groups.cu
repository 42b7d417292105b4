// Checks and times the minima of groups, for 2^27 doubles with int32 labels.
// The time includes finding the labels' bounds, by which a call checks them.
// Each argument is GROUPS:LABELS:VALUES.  The labels are "random", "sorted" or
// "skewed", and VALUES names a pattern from cell.cuh.
//
// Prints "ceiling B/s" (the peak read rate), then "JOB seconds".
// bench_groups.m reads the output.

#include <cstdio>

#include "kernels/groups/groups.h"
#include "trial.cuh"

namespace {

constexpr gm_shape column{1, size_t{1} << 27, 1};

// Skewed labels put nine elements of ten in one group.
__global__ void label_kernel(int32_t *labels, size_t groups, bool sorted,
                             bool skewed) {
  FOR_EACH_ELEMENT (k, column)
    labels[k] =
        skewed && hash(3 * k) % 10
            ? 1
            : 1 + groups * (sorted ? double(k) / column.axis : uniform(~k));
}

// Each thread compares elements with the winner claimed for their group.
__global__ void check_groups(gm_groups groups, Verdict *verdict) {
  const auto *x = static_cast<const double *>(groups.in.data);
  const auto *labels = static_cast<const int32_t *>(groups.labels.data);
  FOR_EACH_ELEMENT (k, column) {
    const double best =
        static_cast<const double *>(groups.out.data)[labels[k] - 1];
    const size_t winner = size_t(groups.out.indices[labels[k] - 1]) - 1;
    if (winner >= column.axis || labels[winner] != labels[k] ||
        x[winner] != best || x[k] < best || (x[k] == best && k < winner))
      atomicAdd(&verdict->wrong, 1);
  }
}

double seconds_for(const char *job, const Buffers &buffers) {
  size_t count;
  char labels[16], values[16];
  if (std::sscanf(job, "%zu:%15[a-z]:%15s", &count, labels, values) != 3 ||
      count > column.axis / 2)
    throw std::invalid_argument("cannot read a job");
  gm_arena arena{static_cast<char *>(buffers.results), 0, device};
  gm_groups groups{};
  groups.order = gm_order_for({GM_REAL64, true, false, false, GM_METHOD_AUTO});
  groups.in = gm_packed_view(buffers.data, GM_REAL64, device, column);
  groups.labels = gm_arena_alloc_view(&arena, GM_INT32, column, false);
  groups.label_type = GM_I32;
  groups.out = gm_arena_alloc_winners(&arena, &groups.in, count);
  groups.occupied = static_cast<bool *>(gm_arena_alloc(&arena, count));
  fill_kernel<<<grid, block>>>(static_cast<double *>(buffers.data), column,
                               Cell::pattern_named(values));
  label_kernel<<<grid, block>>>(static_cast<int32_t *>(groups.labels.data),
                                count, labels == std::string("sorted"),
                                labels == std::string("skewed"));
  const gm_results bounds = gm_results_in(
      buffers.workspace, {{}, {sizeof(int32_t), 0, sizeof(int32_t), 0, 0}}, 1);
  const auto queue = [&] {
    gm_arena workspace = arena;
    check(gm_kernels_reduce(
        gm_order_for({GM_INT32, true, false, false, GM_METHOD_AUTO}),
        &groups.labels, nullptr, bounds, &workspace, nullptr));
    check(gm_kernels_groups(&groups, &workspace, nullptr));
  };
  queue();
  check(cudaMemset(buffers.verdict, 0, sizeof(Verdict)));
  check_groups<<<grid, block>>>(groups, buffers.verdict);
  if (buffers.fetch_verdict().wrong > 0)
    throw std::runtime_error(std::string("wrong result in ") + job);
  return median_seconds(queue);
}

} // namespace

int main(int count, char **argv) {
  return time_jobs(count, argv, seconds_for);
}
