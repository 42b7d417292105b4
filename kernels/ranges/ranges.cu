// Finds the winners of arbitrary ranges of rows.  Each thread answers one query
// for one slice, with the search in ops/ranges/range_tree.h.  The threads of a
// block do not cooperate.

#include "kernels/ranges/ranges.h"

#include "kernels/common/scanner.cuh"

namespace gm {
namespace {

__global__ void __launch_bounds__(block_threads)
    ranges_kernel(gm_tree tree, gm_queries queries, gm_view out) {
  const Part part(Team{0}, gm_shape_of(&out), uint32_t(out.extent[GM_ROWS]));
  if (part.real)
    gm_answer(&tree, queries, &out, part.slice, part.number, part.page);
}

} // namespace
} // namespace gm

cudaError_t gm_kernels_ranges(const gm_tree *tree, bool is_new,
                              gm_queries queries, const gm_view *out,
                              const gm_arena *workspace, cudaStream_t stream) {
  using namespace gm;
  GM_CHECK_LIMIT(elements_of(*out) <= max_outputs &&
                 (tree->levels == 1 ||
                  elements_of(tree->level[1]) <= max_summary_winners));
  if (gm_only_measures(workspace))
    return cudaSuccess;
  for (size_t level = 1; is_new && level < tree->levels; level++)
    GM_CUDA_TRY(launch_summary(gm_tree_summary(tree, level), stream));
  return launch(ranges_kernel,
                Part::blocks(Team{0}, gm_shape_of(out), out->extent[GM_ROWS]),
                0, stream, *tree, queries, *out);
}
