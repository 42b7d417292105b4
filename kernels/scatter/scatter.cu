// Assigns to chosen positions of an array.  A block takes a range of the
// values, and a thread moves a few of them, a block's width apart.

#include "kernels/scatter/scatter.h"

#include "kernels/common/launch.cuh"

namespace gm {
namespace {

constexpr unsigned own_elements = tuning::scatter_elements;

template <class Element>
__global__ void __launch_bounds__(block_threads)
    scatter_kernel(const __grid_constant__ gm_selection to, size_t count,
                   Element *__restrict__ target,
                   const Element *__restrict__ values, size_t step) {
  const size_t first =
      size_t{blockIdx.x} * block_threads * own_elements + threadIdx.x;
  Element loaded[own_elements];
  unrolled<own_elements>([&](unsigned k) {
    loaded[k] = values[gm_min(first + k * block_threads, count - 1) * step];
  });
  unrolled<own_elements>([&](unsigned k) {
    if (first + k * block_threads < count)
      target[gm_selected_position(&to, first + k * block_threads)] = loaded[k];
  });
}

template <class Element>
cudaError_t launch_scatter(const gm_scatter &scatter, cudaStream_t stream) {
  const size_t count = gm_selected(&scatter.to);
  return launch(scatter_kernel<Element>,
                blocks_for(gm_ceil_div(count, own_elements)), 0, stream,
                scatter.to, count, static_cast<Element *>(scatter.target.data),
                static_cast<const Element *>(scatter.values.data),
                size_t{scatter.values.extent[GM_ROWS] > 1});
}

} // namespace
} // namespace gm

cudaError_t gm_kernels_scatter(const gm_scatter *scatter, gm_arena *workspace,
                               cudaStream_t stream) {
  if (gm_only_measures(workspace))
    return cudaSuccess;
  switch (gm_element_bytes(scatter->target.element_type)) {
  case 1:
    return gm::launch_scatter<gm_int8>(*scatter, stream);
  case 2:
    return gm::launch_scatter<gm_int16>(*scatter, stream);
  case 4:
    return gm::launch_scatter<gm_int32>(*scatter, stream);
  case 8:
    return gm::launch_scatter<gm_int64>(*scatter, stream);
  default:
    return gm::launch_scatter<gm_int128>(*scatter, stream);
  }
}
