/* The GPU backend, as the rest of the package sees it.  backend.c defines it,
   or absent.c in a build without CUDA. */

#ifndef GM_CUDA_GPU_H
#define GM_CUDA_GPU_H

#include "ops/backend.h"

extern const gm_backend gm_gpu_backend;

#endif
