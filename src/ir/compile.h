/* Compiling an IR into the programs that the interpreters run.  Nearly every
   expression fits in one program.  A longer one is divided into stages, each a
   program that leaves its result in a temporary array for later stages. */

#ifndef GM_IR_COMPILE_H
#define GM_IR_COMPILE_H

#include "ir/builder.h"

/* Loop number `row_dim` runs over the rows; if `row_dim` equals the loop's
   rank, there is one row.  `*compiled` must be null or left from an earlier
   call, and the caller frees it.  Fails with GM_UNSUPPORTED, and no message, if
   the body of a fold is too long for one program. */
gm_status gm_compile(const gm_ir *ir, size_t row_dim, gm_compiled **compiled);

#endif
