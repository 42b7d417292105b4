#include "kernels/table/table.h"

#include "cuda/routines.h"

static cudaError_t queue(const gm_tile *tile, gm_arena *workspace,
                         cudaStream_t stream) {
  const gm_table table = gm_table_of(tile);
  return gm_kernels_table(&table, workspace, stream);
}

const gm_cuda_routine gm_cuda_table = {queue, .needs_packed_inputs = false};
