#include "kernels/ranges/ranges.h"

#include "cuda/routines.h"
#include "ops/ranges.h"

static cudaError_t queue(const gm_tile *tile, gm_arena *workspace,
                         cudaStream_t stream) {
  const gm_tree tree = gm_tree_of(tile, workspace);
  return gm_kernels_ranges(&tree, gm_needs_new_tree(tile), gm_queries_of(tile),
                           &tile->out[0], workspace, stream);
}

const gm_cuda_routine gm_cuda_ranges = {queue, .needs_packed_inputs = false};
