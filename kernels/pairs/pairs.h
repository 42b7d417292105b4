/* The entry points of this family: see kernels/common/entry.h. */

#ifndef GM_KERNELS_PAIRS_PAIRS_H
#define GM_KERNELS_PAIRS_PAIRS_H

#include "kernels/common/entry.h"
#include "ops/pairs/nearest.h"
#include "ops/pairs/product.h"

GM_ENTRY gm_kernels_nearest(const gm_nearest *search, gm_arena *workspace,
                            cudaStream_t stream);

GM_ENTRY gm_kernels_product(const gm_product *product, gm_arena *workspace,
                            cudaStream_t stream);

#endif
