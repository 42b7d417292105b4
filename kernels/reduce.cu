// Picks the family of kernels for a shape, and chains passes until each slice
// has one winner.

#include "pass.cuh"

namespace gm {
namespace {

constexpr size_t workspace_alignment = 256;

template <class T> T *take(char *&workspace, size_t bytes) {
  T *taken = reinterpret_cast<T *>(workspace);
  workspace += gm_ceil_div(bytes, workspace_alignment) * workspace_alignment;
  return taken;
}

cudaError_t reduce(Pass pass, char *workspace, cudaStream_t stream) {
  if (suits_pages(pass))
    return launch_pages(pass, stream);
  if (suits_strips(pass))
    return launch_strips(pass, stream);

  const bool contiguous = pass.stride == 1;
  const auto launch_family = contiguous ? launch_columns : launch_windows;
  pass.part_length =
      contiguous ? columns_part_length(pass) : windows_part_length(pass);
  pass.parts = gm_ceil_div(pass.length, pass.part_length);
  if (pass.parts == 1)
    return launch_family(pass, stream);

  Pass next = pass;
  const size_t winners = size_t{pass.stride} * pass.parts * pass.count;
  next.length = pass.parts;
  next.data = pass.out.values =
      take<void>(workspace, winners * pass.element_bytes());
  if (pass.out.indices)
    next.origins = pass.out.indices =
        take<double>(workspace, winners * sizeof(double));
  const cudaError_t error = launch_family(pass, stream);
  return error == cudaSuccess ? reduce(next, workspace, stream) : error;
}

} // namespace
} // namespace gm

// A winner takes at most 9 times an element's bytes.  A short last part can
// double their number, and later passes add a hundredth.
size_t gm_kernels_workspace(size_t input_bytes) {
  return input_bytes / gm::min_part_length * 19 + 16 * gm::workspace_alignment;
}

cudaError_t gm_kernels_reduce(gm_order order, gm_shape shape, const void *data,
                              gm_winners out, void *workspace,
                              cudaStream_t stream) {
  if (gm_elements(shape) > GM_KERNEL_MAX_ELEMENTS)
    return cudaErrorInvalidValue;
  gm::Pass pass{};
  pass.order = order;
  pass.data = data;
  pass.stride = uint32_t(shape.stride);
  pass.length = uint32_t(shape.length);
  pass.count = uint32_t(shape.count);
  pass.out = out;
  return gm::reduce(pass, static_cast<char *>(workspace), stream);
}
