/* The table that maps each operation to its CUDA kernels.  Each entry takes a
   tile whose views are already on the device, and queues the kernels for it. */

#ifndef GM_CUDA_ROUTINES_H
#define GM_CUDA_ROUTINES_H

#include <cuda_runtime_api.h>

#include "ops/task.h"

typedef struct {
  /* Allocates what the kernels need from `workspace`, and queues them unless
     that arena only measures.  In both cases it fails if the tile exceeds the
     kernels' limits. */
  cudaError_t (*queue)(const gm_tile *tile, gm_arena *workspace,
                       cudaStream_t stream);
  bool needs_packed_inputs; /* every routine needs packed outputs */
} gm_cuda_routine;

extern const gm_cuda_routine gm_cuda_routines[GM_ROUTINES];

#endif
