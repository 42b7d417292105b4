// The second launch of a reduction whose slices were cut into parts.  A block
// holds one or more teams, and each team reduces the results of one slice's
// parts, of which each thread reads a share.  There is so little data that
// memory latency sets the time, so one launch does both bounds and the totals.

#include "kernels/reduce/pass.cuh"

namespace gm {
namespace {

struct Sum {
  double value;

  __device__ void merge(Sum other) { value += other.value; }
};

// Calls `take (element, part)` for this thread's share of a slice's parts, with
// several loads in flight at once.
template <class Element, class Take>
__device__ void for_each_part(Stored<Element> elements, uint32_t parts,
                              Team team, Take take) {
  constexpr unsigned batch = tuning::join_loads_in_flight<sizeof(Element)>;
#pragma unroll 1
  for (uint32_t first = team.lane(); first < parts;
       first += batch * team.size()) {
    Element loaded[batch];
    unrolled<batch>([&](unsigned k) {
      loaded[k] = elements(min(first + k * team.size(), parts - 1));
    });
    unrolled<batch>([&](unsigned k) {
      if (first + k * team.size() < parts)
        take(loaded[k], first + k * team.size());
    });
  }
}

// The grid has `blocks` blocks for each job.  Jobs 0 and 1 find the winners of
// the order and of its reverse, and jobs 2 and 3 the real and imaginary totals.
// Totals always come with both orders.
template <class R>
__global__ void __launch_bounds__(block_threads)
    join_kernel(const __grid_constant__ Pass pass,
                const __grid_constant__ gm_results found, Team team,
                uint32_t blocks) {
  await_earlier_kernels();
  const uint32_t job = blockIdx.x / blocks, slices = pass.inner * pass.outer;
  const uint32_t own = blockIdx.x % blocks * team.per_block() + team.number();
  const uint32_t slice = min(own, slices - 1), across = slice % pass.inner;
  const uint32_t offset = (slice - across) * pass.parts + across;
  const bool writes = own < slices && team.lane() == 0;

  if (job < 2) {
    const gm_winners parts = gm_side(&found, job);
    const Stored<typename R::Element> elements{
        static_cast<const typename R::Element *>(parts.values) + offset,
        pass.inner};
    const gm_order order = gm_order_of_side(pass.order, job);
    auto best = R::Candidate::none();
    with_method_fixed(order, [&](gm_order order) {
      for_each_part(elements, pass.parts, team,
                    [&](auto element, uint32_t row) {
                      best.offer(R::rank(element, row, order));
                    });
    });
    best = team.reduce(best);
    if (writes)
      write_winner<R>(
          pass, job, slice,
          StoredStart<R>{
              elements, 0, pass.parts, {parts.indices + offset, pass.inner}},
          best);
  } else {
    const uint32_t reals = gm_total_components(&found), real = job - 2;
    const double *totals = static_cast<const double *>(found.field[GM_TOTALS]);
    Sum sum{0};
    for_each_part(
        Stored<double>{totals + offset * reals + real, pass.inner * reals},
        pass.parts, team, [&](double total, uint32_t) { sum.value += total; });
    sum = team.reduce(sum);
    if (writes)
      static_cast<double *>(pass.out.field[GM_TOTALS])[slice * reals + real] =
          sum.value;
  }
}

} // namespace

cudaError_t launch_join(const Pass &pass, const gm_results &found,
                        cudaStream_t stream) {
  const size_t slices = size_t{pass.inner} * pass.outer;
  const Team team = Team::at_most(pass.parts / tuning::join_parts_per_lane);
  const size_t blocks = gm_ceil_div(slices, team.per_block());
  return with_element_type(pass, [&](auto ranking) {
    using R = decltype(ranking);
    GM_CHECK_LIMIT(pass.parts <= R::Candidate::max_positions);
    return launch_early(join_kernel<R>,
                        blocks *
                            (gm_sides(&found) + gm_total_components(&found)),
                        0, stream, pass, found, team, uint32_t(blocks));
  });
}

} // namespace gm
