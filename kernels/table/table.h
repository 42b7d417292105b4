/* The entry point of the kernels that tabulate the winner of every sub-array of
   each slice.  It follows the contract in kernels/common/entry.h. */

#ifndef GM_KERNELS_TABLE_TABLE_H
#define GM_KERNELS_TABLE_TABLE_H

#include "kernels/common/entry.h"
#include "ops/table/table.h"

GM_ENTRY gm_kernels_table(const gm_table *table, const gm_arena *workspace,
                          cudaStream_t stream);

#endif
