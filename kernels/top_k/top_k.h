/* The entry point of the kernels that find the k best elements of each slice.
   kernels/common/entry.h gives the rules that every entry point follows. */

#ifndef GM_KERNELS_TOP_K_TOP_K_H
#define GM_KERNELS_TOP_K_TOP_K_H

#include "kernels/common/entry.h"
#include "ops/top_k/top_k.h"

GM_ENTRY gm_kernels_top_k(const gm_top_k *top_k, gm_arena *workspace,
                          cudaStream_t stream);

#endif
