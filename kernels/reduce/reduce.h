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

/* Whether they take this as a source's program.  They rank the values in the
   interpreter's registers, so its result must be of that type. */
static inline bool gm_kernels_can_reduce(const gm_program *program,
                                         gm_kind kind) {
  return program->in_single ? kind == GM_REAL32 : kind == GM_REAL64;
}

/* What a pack holds past an array's `end` is read and ignored.  Clearing it
   leaves nothing undefined for compute-sanitizer to report. */
GM_ENTRY gm_kernels_clear_overhang(char *end, cudaStream_t stream);

#endif
