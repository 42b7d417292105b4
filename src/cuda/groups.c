#include "kernels/groups/groups.h"

#include "cuda/routines.h"

static cudaError_t queue(const gm_tile *tile, gm_arena *workspace,
                         cudaStream_t stream) {
  const gm_groups groups = gm_groups_of(tile, workspace);
  return gm_kernels_groups(&groups, workspace, stream);
}

const gm_cuda_routine gm_cuda_groups = {queue, .needs_packed_inputs = true};
