/* What the kernels' entry points, which C calls, have in common.

   Each first checks its arguments against the limits of its kernels, which
   count in 32 bits, and fails with cudaErrorInvalidValue past them.  It then
   takes what it needs from `workspace` and, unless that only measures, queues
   the kernels.  Views are not empty and are in device memory; outputs are
   packed. */

#ifndef GM_KERNELS_COMMON_ENTRY_H
#define GM_KERNELS_COMMON_ENTRY_H

#include <cuda_runtime_api.h>

#include "base/arena.h"

#ifdef __cplusplus
#define GM_ENTRY extern "C" cudaError_t
#else
#define GM_ENTRY cudaError_t
#endif

/* Fails if this build holds no code that the current device can run. */
GM_ENTRY gm_kernels_probe(void);

#endif
