// Reduces arrays with small pages, which include short columns.  Such slices
// are too short for coalesced 16-byte loads (packs) of their own, so a block
// copies several whole pages to shared memory.  Each thread, or each team if
// there are few slices, then searches one slice at a time there.

#include "kernels/reduce/pass.cuh"
#include "kernels/reduce/shared_copy.cuh"

namespace gm {
namespace {

// How a thread reads its slice.  With a constant stride, the loads of an
// unrolled loop need no address arithmetic.
enum class Walk { packs, adjacent, strided };

// The pack at which this thread starts its column.  Shared memory serves packs
// to eight neighbouring threads at once.  If a column has an even number of
// packs, their banks would conflict if they all started at the first.
__device__ uint32_t first_pack(uint32_t packs) {
  constexpr uint32_t at_once = 8;
  const uint32_t colliding = min(packs & -packs, at_once);
  return threadIdx.x % at_once * colliding / at_once;
}

template <class R, Walk walk>
__device__ __forceinline__ typename R::Candidate
search_slice(const typename R::Element *slice, const Pass &pass, Team team) {
  const gm_order order = pass.order;
  auto best = R::Candidate::none();
  if constexpr (walk == Walk::packs) {
    // Bounds always start at row 0, so that equal columns are summed in the
    // same order and get equal totals.
    uint32_t row = R::both ? 0 : first_pack(pass.axis / R::lanes) * R::lanes;
#pragma unroll 1
    for (uint32_t done = 0; done < pass.axis; done += R::lanes) {
      best.merge(R::best_of(*reinterpret_cast<const uint4 *>(slice + row), row,
                            order));
      row = row + R::lanes < pass.axis ? row + R::lanes : 0;
    }
  } else if constexpr (walk == Walk::adjacent) {
#pragma unroll 4
    for (uint32_t row = 0; row < pass.axis; row++)
      best.offer(R::rank(slice[row], row, order));
  } else {
#pragma unroll 2
    for (uint32_t row = team.lane(); row < pass.axis; row += team.size())
      best.offer(R::rank(slice[row * pass.inner], row, order));
  }
  return best;
}

template <class R, Walk walk>
__global__ void __launch_bounds__(block_threads)
    pages_kernel(Pass pass, uint32_t pages_per_block, Team team) {
  using Element = typename R::Element;
  if constexpr (walk != Walk::strided) {
    // These hold already.  Making them constants saves arithmetic on every
    // slice.
    pass.inner = 1;
    team = Team{0};
  }
  const uint32_t first_page = blockIdx.x * pages_per_block;
  const uint32_t slices =
      min(pages_per_block, pass.outer - first_page) * pass.inner;
  const uint32_t first_slice = first_page * pass.inner;
  const uint32_t offset = first_slice * pass.axis;
  const Element *source = static_cast<const Element *>(pass.data) + offset;
  Element *pages = shared_place<R>(source);
  start_copy<R>(pages, source, slices * pass.axis, threadIdx.x, block_threads);
  finish_copies();

  const auto start_of = [&](uint32_t slice) {
    if (pass.inner == 1)
      return slice * pass.axis;
    const uint32_t across = slice % pass.inner;
    return (slice - across) * pass.axis + across;
  };
  with_method_fixed(pass.order, [&](gm_order order) {
    pass.order = order;
    uint32_t start = 0;
    team.reduce_each<typename R::Candidate>(
        slices,
        [&](uint32_t slice) {
          start = start_of(slice);
          return search_slice<R, walk>(pages + start, pass, team);
        },
        [&](uint32_t slice, auto winner) {
          write_results<R>(
              pass, first_slice + slice,
              StoredStart<R>{{pages + start, pass.inner}, 0, pass.axis},
              winner);
        });
  });
}

size_t block_bytes(const Pass &pass) {
  if (pass.inner > 1)
    return tuning::shared_bytes;
  if (pass.page_bytes() > tuning::tiny_column_bytes)
    return tuning::short_columns_shared_bytes;
  return tuning::tiny_columns_shared_bytes /
         (pass.page_bytes() < tuning::tiniest_column_bytes ? 2 : 1);
}

} // namespace

bool suits_pages(const Pass &pass) {
  if (pass.inner > 1)
    return pass.page_bytes() <= tuning::shared_bytes;
  if (pass.aligned_every(pass.axis))
    return pass.page_bytes() <= tuning::short_whole_column_bytes;
  return pass.page_bytes() <= tuning::short_column_bytes &&
         pass.axis <= tuning::short_column_length;
}

cudaError_t launch_pages(const Pass &pass, cudaStream_t stream) {
  size_t pages = block_bytes(pass) / pass.page_bytes();
  const Team team =
      Team::at_most(std::min(block_threads / (pages * pass.inner),
                             pass.axis / tuning::page_rows_per_lane));
  // With the same number of columns for every team, no thread is idle.
  if (pass.inner == 1 && pages > team.per_block())
    pages -= pages % team.per_block();
  // If neighbouring blocks write to the same sector, they take up to 7% longer.
  const size_t results_bytes =
      pass.inner * gm_min(pass.element_bytes(), sizeof(double));
  const size_t sector_pages =
      sector_bytes / std::gcd(sector_bytes, results_bytes);
  if (pages >= 2 * sector_pages)
    pages -= pages % sector_pages;

  const size_t shared_bytes = pages * pass.page_bytes() + 2 * pack_bytes;
  return with_ranking(pass, [&](auto ranking) {
    using R = decltype(ranking);
    const auto kernel =
        pass.inner > 1 || team.size() > 1 ? pages_kernel<R, Walk::strided>
        : pass.aligned_every(pass.axis)   ? pages_kernel<R, Walk::packs>
                                          : pages_kernel<R, Walk::adjacent>;
    return launch(kernel, gm_ceil_div(pass.outer, pages), shared_bytes, stream,
                  pass, uint32_t(pages), team);
  });
}

} // namespace gm
