/* The kernels, as C sees them.  Every pointer here is to device memory. */

#ifndef GM_KERNELS_H
#define GM_KERNELS_H

#include <cuda_runtime_api.h>

#include "core/results.h"
#include "core/source.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Positions inside a launch are 32-bit. */
#define GM_KERNEL_MAX_ELEMENTS ((size_t)1 << 31)

/* Fails if this build holds no code that the current device can run. */
cudaError_t gm_kernels_probe(void);

/* Bytes of work space that suffice for results like `out`: under a quarter of
   the input's. */
size_t gm_kernels_workspace(gm_shape shape, gm_results out);

/* Queues the reduction of a source that is not empty, and whose operands have
   no gaps.

   They need only be aligned for their elements, but are read in aligned 16-byte
   packs, so their allocations must reach to a multiple of 16.  A rough source
   needs the indices in `out`, and its values are complex even under GM_ABS. */
cudaError_t gm_kernels_reduce(gm_order order, const gm_source *source,
                              gm_results out, void *workspace,
                              cudaStream_t stream);

#ifdef __cplusplus
}
#endif

#endif
