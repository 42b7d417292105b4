/* Matrix products by cuBLAS.  The library is large, slow to start and not
   always installed, so it is loaded when a product first needs it. */

#ifndef GM_CUDA_BLAS_H
#define GM_CUDA_BLAS_H

#include "cuda/check.h"
#include "ops/matmul.h"

/* Loads the library, and says whether that worked. */
bool gm_has_cublas(void);

/* `*handle` is the device's cuBLAS handle, which is made if it is null. */
cudaError_t gm_queue_matmul(const gm_matmul *matmul, void **handle,
                            cudaStream_t stream);

/* `handle` may be null. */
void gm_close_cublas(gm_fault *fault, void *handle);

#endif
