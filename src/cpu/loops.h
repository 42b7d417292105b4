/* The single-threaded loops, compiled once for each level of vector
   instructions and chosen at run time.

   They are plain loops over the keys of core/order.h, written so that the
   compiler turns each into vector code. */

#ifndef GM_CPU_LOOPS_H
#define GM_CPU_LOOPS_H

#include "core/order.h"
#include "core/shape.h"

typedef void gm_loop(gm_order order, gm_view view, gm_winners out);

/* A loop for each kind of element. */
extern gm_loop *const gm_baseline_loops[];
extern gm_loop *const gm_avx2_loops[];
extern gm_loop *const gm_avx512_loops[];

/* For the level in use, which starts as the best that this processor has. */
gm_loop *gm_loop_for(gm_kind kind);

#endif
