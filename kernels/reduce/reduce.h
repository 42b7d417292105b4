/* The entry point of the kernels that find the winner of each slice, and
   optionally the opposite bound and the total.  It follows the contract in
   kernels/common/entry.h. */

#ifndef GM_KERNELS_REDUCE_REDUCE_H
#define GM_KERNELS_REDUCE_REDUCE_H

#include "ir/program.h"
#include "kernels/common/entry.h"
#include "ops/reduce/results.h"

/* A stored input must have no gaps.  It need only be aligned for its elements,
   but it is read in aligned 16-byte packs, so its allocation must reach to the
   end of the last pack.  A lazy input comes with its `program`.  If the program
   has no fold and ends in a hypot, `order` may be complex, and then ranks the
   hypot's operands as a complex number.  A complex order needs the indices in
   `out`. */
GM_ENTRY gm_kernels_reduce(gm_order order, const gm_view *in,
                           const gm_program *program, gm_results out,
                           gm_arena *workspace, cudaStream_t stream);

/* Whether gm_kernels_reduce can take this program as its input.  The kernels
   rank the values in the interpreter's registers, so the elements must have the
   interpreter's own type. */
static inline bool gm_kernels_can_reduce(const gm_program *program,
                                         gm_element_type element_type) {
  return program->in_single ? element_type == GM_REAL32
                            : element_type == GM_REAL64;
}

/* Clears the bytes from an array's `end` to the next 16-byte boundary.  The
   kernels read and ignore them, and compute-sanitizer would report them if they
   were uninitialized. */
GM_ENTRY gm_kernels_clear_overhang(char *end, cudaStream_t stream);

#endif
