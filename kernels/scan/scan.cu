// Plans a scan's levels (see ops/scan/levels.h) and picks a kernel for each.
// The summaries are launched from the lowest level up, and then the scans from
// the highest level down.

#include "kernels/scan/scan.h"

#include "kernels/scan/parts.cuh"

namespace gm {
namespace {

struct Family {
  size_t (*part_rows)(const gm_scan &);
  cudaError_t (*launch)(const gm_scan &, cudaStream_t);
};

Family family_for(const gm_scan &scan) {
  if (scan.width == GM_RUNNING)
    return {running_part_rows, launch_running};
  if (suits_long_columns(scan))
    return {long_columns_part_rows, launch_long_columns};
  return {moving_part_rows, launch_moving};
}

size_t part_rows(const gm_scan *scan, size_t) {
  return family_for(*scan).part_rows(*scan);
}

} // namespace
} // namespace gm

cudaError_t gm_kernels_scan(const gm_scan *scan, gm_arena *workspace,
                            cudaStream_t stream) {
  using namespace gm;
  GM_CHECK_LIMIT(scan->width <= max_width &&
                 scan->in.extent[GM_ROWS] <= max_rows &&
                 elements_of(scan->out) <= max_outputs);
  GM_CHECK_LIMIT(!scan->linear || elements_of(scan->in) <= UINT32_MAX);
  gm_scan_plan plan;
  gm_plan_scan(&plan, scan, part_rows, 0, workspace);
  // Higher levels are smaller than the first.
  GM_CHECK_LIMIT(plan.levels == 1 ||
                 elements_of(plan.summaries[0].out) <= max_summary_winners);
  if (gm_only_measures(workspace))
    return cudaSuccess;
  for (size_t level = 0; level + 1 < plan.levels; level++)
    GM_CUDA_TRY(launch_summary(plan.summaries[level], stream));
  for (size_t level = plan.levels; level-- > 0;)
    GM_CUDA_TRY(
        family_for(plan.scans[level]).launch(plan.scans[level], stream));
  return cudaSuccess;
}
