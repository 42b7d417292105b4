/* The entry point of this family: see kernels/common/entry.h. */

#ifndef GM_KERNELS_RANGES_RANGES_H
#define GM_KERNELS_RANGES_RANGES_H

#include "kernels/common/entry.h"
#include "ops/ranges/range_tree.h"

/* Unless `is_new`, the tree's upper levels are already filled. */
GM_ENTRY gm_kernels_ranges(const gm_tree *tree, bool is_new, gm_queries queries,
                           const gm_view *out, const gm_arena *workspace,
                           cudaStream_t stream);

#endif
