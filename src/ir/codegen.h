/* Generating one program for the accumulator machine from part of an IR. */

#ifndef GM_IR_CODEGEN_H
#define GM_IR_CODEGEN_H

#include "ir/builder.h"

/* Fills in `stage` so that it computes `result`, and adds its cost for each
   element to `cost`.  Returns false if that is too much for one program.

   Loop number `row_dim` gives the rows; if that is the rank, there is one row.
   If `temporary_of` is not null, it gives for each value the temporary in which
   an earlier stage has left it, or 0. */
bool gm_generate(const gm_ir *ir, gm_term result, size_t row_dim,
                 const uint32_t *temporary_of, gm_program_stage *stage,
                 size_t *cost);

/* The class in which a temporary holds a value. */
static inline gm_class gm_class_of_value(const gm_value *value) {
  return value->wide ? GM_DOUBLE : GM_SINGLE;
}

#endif
