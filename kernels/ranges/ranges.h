/* The entry point of the kernels that find the winners of arbitrary ranges of
   rows.  It follows the contract in kernels/common/entry.h. */

#ifndef GM_KERNELS_RANGES_RANGES_H
#define GM_KERNELS_RANGES_RANGES_H

#include "kernels/common/entry.h"
#include "ops/ranges/range_tree.h"

/* If `is_new`, this first fills the tree's upper levels.  Otherwise an earlier
   call must have filled them. */
GM_ENTRY gm_kernels_ranges(const gm_tree *tree, bool is_new, gm_queries queries,
                           const gm_view *out, const gm_arena *workspace,
                           cudaStream_t stream);

#endif
