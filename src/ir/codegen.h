/* Code generation: turning part of an IR into one program for the accumulator
   machine of ir/program.h. ir/compile.c calls it once for each stage of an
   expression. */

#ifndef GM_IR_CODEGEN_H
#define GM_IR_CODEGEN_H

#include "ir/builder.h"

/* Fills in `stage` so that it computes `result`, and adds its cost per element
   to `cost`.  Returns false if the code does not fit in one program.

   Loop number `row_dim` runs over the rows; if `row_dim` equals the loop's
   rank, there is one row.  If `temporary_of` is not null, it maps each value to
   the temporary in which an earlier stage has stored it, or to 0. */
bool gm_generate(const gm_ir *ir, gm_term result, size_t row_dim,
                 const uint32_t *temporary_of, gm_program_stage *stage,
                 size_t *cost);

/* The class in which a temporary holds a value. */
static inline gm_class gm_class_of_value(const gm_value *value) {
  return value->wide ? GM_DOUBLE : GM_SINGLE;
}

#endif
