#include "cuda/routines.h"
#include "kernels/pairs/pairs.h"

static cudaError_t queue(const gm_tile *tile, gm_arena *workspace,
                         cudaStream_t stream) {
  const gm_nearest nearest = gm_nearest_of(tile);
  return gm_kernels_nearest(&nearest, workspace, stream);
}

const gm_cuda_routine gm_cuda_nearest = {queue, .needs_packed_inputs = false};
