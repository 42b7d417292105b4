/* Searching an expression that ends in a hypot, such as abs of complex data,
   without calling hypot for every element.

   The sum of the squares is many times quicker to compute, and ranks the
   elements in the same order unless two are very close.  So hypot is called
   only for the winners, provided that each has a clear lead. */

#ifndef GM_CPU_MODULI_H
#define GM_CPU_MODULI_H

#include "ir/program.h"
#include "ops/reduce/results.h"

/* The most slices in a box. */
enum { GM_MAX_MODULI_SLICES = 1024 };

/* Makes the program that gives the sum of the squares instead.  Returns false
   if `program` does not end in a hypot, or has no room for the change. */
bool gm_without_hypot(const gm_program *program, gm_program *squares);

/* Reduces a box of `program`, using `buffer`, which is packed and has the box's
   shape.  `out` has only one side.  Returns false, with `out` undefined, if
   some winner has no clear lead. */
bool gm_reduce_moduli(gm_order order, const gm_program *program,
                      const gm_program *squares, gm_box box,
                      const gm_view *buffer, const gm_results *out);

#endif
