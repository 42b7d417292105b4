#include "kernels/top_k/top_k.h"

#include "cuda/routines.h"

static cudaError_t queue(const gm_tile *tile, gm_arena *workspace,
                         cudaStream_t stream) {
  const gm_top_k top_k = gm_top_k_of(tile);
  return gm_kernels_top_k(&top_k, workspace, stream);
}

const gm_cuda_routine gm_cuda_top_k = {queue, .needs_packed_inputs = false};
