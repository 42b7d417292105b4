/* The kernels, as C sees them.  Every pointer here is to device memory. */

#ifndef GM_KERNELS_H
#define GM_KERNELS_H

#include <cuda_runtime_api.h>

#include "core/order.h"
#include "core/shape.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Positions inside a launch are 32-bit. */
#define GM_KERNEL_MAX_ELEMENTS ((size_t)1 << 31)

/* Fails if this build holds no code that the current device can run. */
cudaError_t gm_kernels_probe(void);

/* Bytes of work space that suffice for any shape of this many input bytes. */
size_t gm_kernels_workspace(size_t input_bytes);

/* Queues the reduction of a dense, non-empty array.

   `data` need only be aligned for its elements, but is read in aligned 16-byte
   packs, so its allocation must reach to a multiple of 16.  Complex data needs
   `out.indices`, where near ties are marked GM_UNSETTLED. */
cudaError_t gm_kernels_reduce(gm_order order, gm_shape shape, const void *data,
                              gm_winners out, void *workspace,
                              cudaStream_t stream);

#ifdef __cplusplus
}
#endif

#endif
