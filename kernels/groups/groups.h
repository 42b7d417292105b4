/* The entry point of the kernels that find the winner of each group of rows.
   kernels/common/entry.h gives the rules that every entry point follows. */

#ifndef GM_KERNELS_GROUPS_GROUPS_H
#define GM_KERNELS_GROUPS_GROUPS_H

#include "kernels/common/entry.h"
#include "ops/groups/groups.h"

/* The input views must have no gaps. */
GM_ENTRY gm_kernels_groups(const gm_groups *groups, gm_arena *workspace,
                           cudaStream_t stream);

#endif
