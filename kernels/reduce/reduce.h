/* The entry point of this family: see kernels/common/entry.h. */

#ifndef GM_KERNELS_REDUCE_REDUCE_H
#define GM_KERNELS_REDUCE_REDUCE_H

#include "ir/program.h"
#include "kernels/common/entry.h"
#include "ops/reduce/results.h"

/* A stored input is packed.  It need only be aligned for its elements, but is
   read in aligned packs, so its allocation must reach to the end of one.  An
   lazy one comes with its `program`.  If that ends in a hypot, `order` may
   be complex, and then ranks the hypot's operands.  A complex order needs the
   indices in `out`. */
GM_ENTRY gm_kernels_reduce(gm_order order, const gm_view *in,
                           const gm_program *program, gm_results out,
                           gm_arena *workspace, cudaStream_t stream);

/* Whether they take this as a program.  They rank the values in the
   interpreter's registers, so its result must be of that type. */
static inline bool gm_kernels_can_reduce(const gm_program *program,
                                         gm_element_type element_type) {
  return program->in_single ? element_type == GM_REAL32
                            : element_type == GM_REAL64;
}

/* What a pack holds past an array's `end` is read and ignored.  Clearing it
   leaves nothing undefined for compute-sanitizer to report. */
GM_ENTRY gm_kernels_clear_overhang(char *end, cudaStream_t stream);

#endif
