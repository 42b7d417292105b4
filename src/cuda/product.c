#include "cuda/routines.h"
#include "kernels/pairs/pairs.h"

static cudaError_t queue(const gm_tile *tile, gm_arena *workspace,
                         cudaStream_t stream) {
  const gm_product product = gm_product_of(tile);
  return gm_kernels_product(&product, workspace, stream);
}

const gm_cuda_routine gm_cuda_product = {queue, .needs_packed_inputs = false};
