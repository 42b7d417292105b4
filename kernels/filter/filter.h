/* The entry point of this family: see kernels/common/entry.h. */

#ifndef GM_KERNELS_FILTER_FILTER_H
#define GM_KERNELS_FILTER_FILTER_H

#include "kernels/common/entry.h"
#include "ops/filter/filter.h"

/* For any stage of ops/filter/filter.h. */
GM_ENTRY gm_kernels_filter(gm_stage stage, gm_arena *workspace,
                           cudaStream_t stream);

#endif
