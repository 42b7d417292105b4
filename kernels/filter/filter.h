/* The entry point of the kernels behind the moving-window filter.
   kernels/common/entry.h gives the rules that every entry point follows. */

#ifndef GM_KERNELS_FILTER_FILTER_H
#define GM_KERNELS_FILTER_FILTER_H

#include "kernels/common/entry.h"
#include "ops/filter/filter.h"

/* Whether to fuse a filter's stages.  The answer is the same for all its
   tiles. */
GM_EXTERN bool gm_kernels_fuse(const gm_task *filter);

/* Queues one stage of a tile.  ops/filter/filter.h describes the stages. */
GM_ENTRY gm_kernels_filter(gm_stage stage, gm_arena *workspace,
                           cudaStream_t stream);

#endif
