/* The entry point of the kernels that compute an expression and store its
   elements.  It follows the contract in kernels/common/entry.h. */

#ifndef GM_KERNELS_EVALUATE_EVALUATE_H
#define GM_KERNELS_EVALUATE_EVALUATE_H

#include "ir/program.h"
#include "kernels/common/entry.h"

/* Stores a box of the program's elements, packed, at `out`. */
GM_ENTRY gm_kernels_evaluate(const gm_program *program, gm_box box, void *out,
                             const gm_arena *workspace, cudaStream_t stream);

#endif
