/* From a tile whose views are on the device to the kernels that search it. */

#ifndef GM_CUDA_ROUTINES_H
#define GM_CUDA_ROUTINES_H

#include <cuda_runtime_api.h>

#include "ops/task.h"

typedef struct {
  /* Takes what it needs from `workspace`, and then, unless that only measures,
     queues the kernels.  Either way it fails for a tile past their limits. */
  cudaError_t (*queue)(const gm_tile *tile, gm_arena *workspace,
                       cudaStream_t stream);
  bool needs_packed_inputs; /* every routine needs packed outputs */
} gm_cuda_routine;

extern const gm_cuda_routine gm_cuda_routines[GM_ROUTINES];

#endif
