/* Compiling an IR into the programs that the interpreters run.  Nearly every
   expression fits one.  A longer one is divided into stages. */

#ifndef GM_IR_COMPILE_H
#define GM_IR_COMPILE_H

#include "ir/builder.h"

/* Loop number `row_dim` gives the rows; if that is the rank, there is one row.
   The caller frees `*compiled`. */
gm_status gm_compile(const gm_ir *ir, size_t row_dim, gm_compiled **compiled);

#endif
