/* The entry point of the kernel that assigns to chosen positions of an array.
   It follows the contract in kernels/common/entry.h. */

#ifndef GM_KERNELS_SCATTER_SCATTER_H
#define GM_KERNELS_SCATTER_SCATTER_H

#include "kernels/common/entry.h"
#include "ops/scatter.h"

GM_ENTRY gm_kernels_scatter(const gm_scatter *scatter, gm_arena *workspace,
                            cudaStream_t stream);

#endif
