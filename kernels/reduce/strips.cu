// Reduces very short slices in wide pages, such as the colour channels of an
// image.  In panels.cu each thread would have too few loads to make.  Here a
// block copies a strip, which is a group of neighbouring slices, to shared
// memory, and each thread searches whole slices there.

#include "kernels/reduce/pass.cuh"
#include "kernels/reduce/shared_copy.cuh"

namespace gm {
namespace {

struct Strip {
  uint32_t width;    // slices in a strip
  uint32_t per_page; // strips in a page
  uint32_t pitch;    // elements between rows in shared memory
};

template <class R>
__global__ void __launch_bounds__(block_threads)
    strips_kernel(Pass pass, Strip strip) {
  using Element = typename R::Element;
  const uint32_t page = blockIdx.x / strip.per_page;
  const uint32_t first_slice = blockIdx.x % strip.per_page * strip.width;
  const uint32_t slices = min(strip.width, pass.inner - first_slice);
  const uint32_t offset = page * pass.axis * pass.inner + first_slice;
  const Element *source = static_cast<const Element *>(pass.data) + offset;

  Element *rows = shared_place<R>(source);
  for (uint32_t row = threadIdx.x / warp_threads; row < pass.axis;
       row += block_threads / warp_threads)
    start_copy<R>(rows + row * strip.pitch, source + row * pass.inner, slices,
                  threadIdx.x % warp_threads, warp_threads);
  finish_copies();

  with_method_fixed(pass.order, [&](gm_order order) {
    pass.order = order;
#pragma unroll 1
    for (uint32_t slice = threadIdx.x; slice < slices; slice += block_threads) {
      auto best = R::Candidate::none();
#pragma unroll 4
      for (uint32_t row = 0; row < pass.axis; row++)
        best.offer(R::rank(rows[row * strip.pitch + slice], row, order));
      write_results<R>(
          pass, page * pass.inner + first_slice + slice,
          StoredStart<R>{{rows + slice, strip.pitch}, 0, pass.axis}, best);
    }
  });
}

} // namespace

bool suits_strips(const Pass &pass) {
  const size_t min_rows = pass.is_narrow() ? tuning::narrow_panel_min_rows : 0;
  return pass.inner > 1 &&
         pass.axis <
             std::max(tuning::panel_min_steps * pass.period(), min_rows);
}

cudaError_t launch_strips(const Pass &pass, cudaStream_t stream) {
  const size_t slice_bytes = pass.axis * pass.element_bytes();
  const uint32_t width =
      std::max<size_t>(tuning::shared_bytes / slice_bytes / block_threads, 1) *
      block_threads;
  // The pitch leaves room for a copy to overrun both ends of a row, and gives
  // each row the same offset within a 16-byte pack as it has in the source.
  const Strip strip{width, uint32_t(gm_ceil_div(pass.inner, width)),
                    width + 2 * pass.lanes() + pass.inner % pass.lanes()};
  return with_ranking(pass, [&](auto ranking) {
    return launch(strips_kernel<decltype(ranking)>,
                  size_t{strip.per_page} * pass.outer,
                  strip.pitch * slice_bytes, stream, pass, strip);
  });
}

} // namespace gm
