/* The reduction, which finds one winner for each slice, or both extremes and
   the total.  This module cuts it into tiles, merges their results, and has the
   host resolve any near ties that a device leaves. */

#ifndef GM_OPS_REDUCE_REDUCE_H
#define GM_OPS_REDUCE_REDUCE_H

#include "ops/reduce/collapse.h"
#include "ops/reduce/results.h"
#include "ops/task.h"

typedef struct {
  gm_collapsed collapsed;
  bool linear; /* return linear indices into the whole array */
  /* The input is an expression that ends in a hypot, which must round as the
     host's does. */
  bool exact_moduli;
} gm_reduction;

/* `outputs` is ordered as gm_results_of expects, and each has the shape that
   gm_result_shape gives. */
gm_task gm_reduce_task(const gm_reduction *reduction, gm_order order,
                       const gm_view *in, const gm_view outputs[GM_MAX_VIEWS]);

/* Returns the order for a backend that ranks approximately.  With
   `exact_moduli`, such a backend ranks and returns the complex numbers
   themselves, and the host takes the hypot of the winners. */
gm_order gm_approximate_order(const gm_task *task);

#endif
