/* The contract of the kernels' entry points, which the C backend calls.

   Each entry point first checks its arguments against the limits of its
   kernels, which index in 32 bits, and fails with cudaErrorInvalidValue if they
   are too large.  It then allocates what it needs from `workspace` and queues
   the kernels.  If the arena only measures sizes, nothing is queued.  Views
   must be non-empty and in device memory, and outputs must have no gaps. */

#ifndef GM_KERNELS_COMMON_ENTRY_H
#define GM_KERNELS_COMMON_ENTRY_H

#include <cuda_runtime_api.h>

#include "base/arena.h"

#ifdef __cplusplus
#define GM_EXTERN extern "C"
#else
#define GM_EXTERN
#endif
#define GM_ENTRY GM_EXTERN cudaError_t

/* Fails if this build holds no code that the current device can run. */
GM_ENTRY gm_kernels_probe(void);

#endif
