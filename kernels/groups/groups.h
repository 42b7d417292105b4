/* The entry point of this family: see kernels/common/entry.h. */

#ifndef GM_KERNELS_GROUPS_GROUPS_H
#define GM_KERNELS_GROUPS_GROUPS_H

#include "kernels/common/entry.h"
#include "ops/groups/groups.h"

/* Its inputs are packed. */
GM_ENTRY gm_kernels_groups(const gm_groups *groups, gm_arena *workspace,
                           cudaStream_t stream);

#endif
