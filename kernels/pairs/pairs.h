/* The entry points of the kernels that search over pairs: nearest neighbours
   and the min-plus product. kernels/common/entry.h gives the rules that every
   entry point follows. */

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
