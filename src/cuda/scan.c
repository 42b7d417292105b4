#include "kernels/scan/scan.h"

#include "cuda/routines.h"
#include "ops/scan.h"

static cudaError_t queue(const gm_tile *tile, gm_arena *workspace,
                         cudaStream_t stream) {
  const gm_scan scan = gm_scan_of(tile);
  return gm_kernels_scan(&scan, workspace, stream);
}

const gm_cuda_routine gm_cuda_scan = {queue, .needs_packed_inputs = false};
