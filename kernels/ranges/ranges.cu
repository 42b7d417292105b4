// Arbitrary ranges, one to a thread.  core/ranges.h has the search.

#include "kernels/common/scanner.cuh"

namespace gm {
namespace {

__global__ void __launch_bounds__(block_threads)
    ranges_kernel(gm_tree tree, gm_queries queries, gm_grid out) {
  const Part part(Team{0}, out.shape, uint32_t(out.shape.length));
  if (part.real)
    gm_answer(&tree, queries, &out, part.slice, part.number, part.page);
}

} // namespace
} // namespace gm

cudaError_t gm_kernels_build_tree(const gm_tree *tree, cudaStream_t stream) {
  for (size_t level = 1; level < tree->levels; level++)
    GM_CUDA_TRY(gm::launch_summary(gm_tree_summary(tree, level), stream));
  return cudaSuccess;
}

cudaError_t gm_kernels_ranges(const gm_tree *tree, gm_queries queries,
                              gm_grid out, cudaStream_t stream) {
  using namespace gm;
  return launch(ranges_kernel,
                Part::blocks(Team{0}, out.shape, out.shape.length), 0, stream,
                *tree, queries, out);
}
