/* The GPU backend.  A build without CUDA gets absent.c behind this header. */

#ifndef GM_CUDA_GPU_H
#define GM_CUDA_GPU_H

#include "ops/backend.h"

extern const gm_backend gm_gpu_backend;

#endif
