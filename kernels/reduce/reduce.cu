// Picks the family of kernels for a shape, and chains passes until each slice
// has one result.

#include "kernels/reduce/pass.cuh"
#include "ops/evaluate.h"

namespace gm {
namespace {

cudaError_t reduce(Pass pass, const Unformed *unformed, char *workspace,
                   cudaStream_t stream);

// Each side's winners are reduced by its own order.  The totals are summed as
// doubles, with the two parts of a complex one as neighbouring slices.
cudaError_t join(const Pass &first, gm_results out, char *workspace,
                 cudaStream_t stream) {
  Pass next = first;
  next.length = first.parts;
  for (gm_field field : {GM_VALUES, GM_OTHER_VALUES, GM_TOTALS})
    GM_CUDA_TRY(gm_kernels_clear_overhang(
        static_cast<char *>(first.out.field[field]) +
            size_t{first.stride} * first.parts * first.count * out.bytes[field],
        stream));
  for (size_t side = 0; side < 2; side++)
    if (const gm_winners parts = gm_side(&first.out, side); parts.values) {
      next.order = gm_order_of_side(first.order, side);
      next.data = parts.values;
      next.origins = parts.indices;
      next.out = gm_one_side(gm_side(&out, side), first.order.kind);
      GM_CUDA_TRY(reduce(next, nullptr, workspace, stream));
    }
  if (!out.field[GM_TOTALS])
    return cudaSuccess;
  next.order = gm_order_for({GM_REAL64, true, false, true, GM_METHOD_AUTO});
  next.data = first.out.field[GM_TOTALS];
  next.stride *= gm_total_parts(&out);
  next.out = {};
  next.out.field[GM_TOTALS] = out.field[GM_TOTALS];
  next.out.bytes[GM_TOTALS] = sizeof(double);
  return reduce(next, nullptr, workspace, stream);
}

cudaError_t reduce(Pass pass, const Unformed *unformed, char *workspace,
                   cudaStream_t stream) {
  if (!unformed && suits_pages(pass))
    return launch_pages(pass, stream);
  if (!unformed && suits_strips(pass))
    return launch_strips(pass, stream);

  pass.part_length = unformed           ? program_part_length(pass, *unformed)
                     : pass.stride == 1 ? columns_part_length(pass)
                                        : panels_part_length(pass);
  pass.parts = gm_ceil_div(pass.length, pass.part_length);
  const gm_results out = pass.out;
  const size_t winners = size_t{pass.stride} * pass.parts * pass.count;
  if (pass.parts > 1)
    pass.out = gm_results_in(workspace, out, winners);

  const cudaError_t error = unformed ? launch_program(pass, *unformed, stream)
                            : pass.stride == 1 ? launch_columns(pass, stream)
                                               : launch_panels(pass, stream);
  if (error != cudaSuccess || pass.parts == 1)
    return error;
  return join(pass, out, workspace + gm_results_bytes(&out, winners), stream);
}

// Positions in a launch are unsigned, and may be a step past the end.
constexpr size_t max_elements = size_t{1} << 31;

// Enough for the winners of the shortest parts, in every pass.
size_t workspace_bytes(gm_shape shape, gm_results out) {
  size_t bytes = 0;
  while (shape.length > 2 * min_part_length) {
    shape.length = gm_ceil_div(shape.length, min_part_length);
    bytes += gm_results_bytes(&out, gm_elements(shape));
  }
  return bytes;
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
  void *memory = gm_take(workspace, gm::workspace_bytes(shape, out));
  if (gm_only_counts(workspace))
    return cudaSuccess;
  gm::Pass pass{};
  pass.order = order;
  pass.data = in->data;
  pass.stride = uint32_t(shape.stride);
  pass.length = uint32_t(shape.length);
  pass.count = uint32_t(shape.count);
  pass.out = out;
  const gm::Unformed unformed{program,
                              program ? gm_unformed_box(in) : gm_box{}};
  return gm::reduce(pass, program ? &unformed : nullptr,
                    static_cast<char *>(memory), stream);
}
