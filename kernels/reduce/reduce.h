/* The entry point of this family: see kernels/common/entry.h. */

#ifndef GM_KERNELS_REDUCE_REDUCE_H
#define GM_KERNELS_REDUCE_REDUCE_H

#include "kernels/common/entry.h"
#include "ops/results.h"
#include "ops/source.h"

/* The operands are packed.  They need only be aligned for their elements, but
   are read in aligned packs, so their allocations must reach to the end of one.
   A rough source needs the indices in `out`, and its values are complex even
   under GM_ABS. */
GM_ENTRY gm_kernels_reduce(gm_order order, const gm_source *source,
                           gm_results out, gm_arena *workspace,
                           cudaStream_t stream);

/* What a pack holds past an array's `end` is read and ignored.  Clearing it
   leaves nothing undefined for compute-sanitizer to report. */
GM_ENTRY gm_kernels_clear_overhang(char *end, cudaStream_t stream);

#endif
