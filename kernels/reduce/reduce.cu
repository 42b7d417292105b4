// Picks the reduction kernel that suits the input's shape.  If that kernel cuts
// the slices into parts, a second launch joins the parts' results.

#include "kernels/reduce/reduce.h"

#include "kernels/reduce/pass.cuh"
#include "ops/evaluate.h"

namespace gm {
namespace {

cudaError_t reduce(Pass pass, const Lazy *lazy, char *workspace,
                   cudaStream_t stream) {
  if (!lazy && suits_pages(pass))
    return launch_pages(pass, stream);
  if (!lazy && suits_strips(pass))
    return launch_strips(pass, stream);

  pass.part_length = lazy              ? program_part_length(pass, *lazy)
                     : pass.inner == 1 ? columns_part_length(pass)
                                       : panels_part_length(pass);
  pass.parts = gm_ceil_div(pass.axis, pass.part_length);
  Pass cut = pass;
  if (pass.parts > 1)
    cut.out = gm_results_in(workspace, pass.out,
                            size_t{pass.inner} * pass.parts * pass.outer);
  GM_CUDA_TRY(lazy              ? launch_program(cut, *lazy, stream)
              : pass.inner == 1 ? launch_columns(cut, stream)
                                : launch_panels(cut, stream));
  return pass.parts > 1 ? launch_join(pass, cut.out, stream) : cudaSuccess;
}

// Positions are unsigned 32-bit numbers, and a loop may overshoot the end by
// one step.
constexpr size_t max_elements = size_t{1} << 31;

// Room for the parts' results, even if the parts are as short as they can be.
size_t workspace_bytes(gm_shape shape, gm_results out) {
  if (shape.axis <= 2 * min_part_length)
    return 0;
  shape.axis = gm_ceil_div(shape.axis, min_part_length);
  return gm_results_bytes(&out, gm_elements(shape));
}

} // namespace
} // namespace gm

cudaError_t gm_kernels_clear_overhang(char *end, cudaStream_t stream) {
  const size_t bytes = -uintptr_t(end) % gm::pack_bytes;
  return bytes > 0 ? cudaMemsetAsync(end, 0, bytes, stream) : cudaSuccess;
}

cudaError_t gm_kernels_reduce(gm_order order, const gm_view *in,
                              const gm_program *program, gm_results out,
                              gm_arena *workspace, cudaStream_t stream) {
  const gm_shape shape = gm_shape_of(in);
  GM_CHECK_LIMIT(gm_elements(shape) <= gm::max_elements);
  void *memory = gm_arena_alloc(workspace, gm::workspace_bytes(shape, out));
  if (gm_only_measures(workspace))
    return cudaSuccess;
  gm::Pass pass{};
  pass.order = order;
  pass.data = in->data;
  pass.inner = uint32_t(shape.inner);
  pass.axis = uint32_t(shape.axis);
  pass.outer = uint32_t(shape.outer);
  pass.out = out;
  const gm::Lazy lazy{program, program ? gm_lazy_box(in) : gm_box{}};
  return gm::reduce(pass, program ? &lazy : nullptr,
                    static_cast<char *>(memory), stream);
}
