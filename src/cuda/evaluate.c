#include "kernels/evaluate/evaluate.h"

#include "cuda/routines.h"
#include "ops/evaluate.h"

static cudaError_t queue(const gm_tile *tile, gm_arena *workspace,
                         cudaStream_t stream) {
  return gm_kernels_evaluate(tile->program, gm_unformed_box(&tile->in[0]),
                             tile->out[0].data, workspace, stream);
}

const gm_cuda_routine gm_cuda_evaluate = {queue, .needs_packed_inputs = false};
