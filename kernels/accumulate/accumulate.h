/* The entry point of the kernel that adds or multiplies the rows of each slice
   in order.  It follows the contract in kernels/common/entry.h. */

#ifndef GM_KERNELS_ACCUMULATE_ACCUMULATE_H
#define GM_KERNELS_ACCUMULATE_ACCUMULATE_H

#include "kernels/common/entry.h"
#include "ops/accumulate.h"

/* The input must have no gaps, and a running sum must not continue. */
GM_ENTRY gm_kernels_accumulate(const gm_accumulate *accumulate,
                               gm_arena *workspace, cudaStream_t stream);

#endif
