/* The reduction: one winner for each slice, or both extremes and the total. */

#ifndef GM_OPS_REDUCE_REDUCE_H
#define GM_OPS_REDUCE_REDUCE_H

#include "ops/reduce/folding.h"
#include "ops/reduce/results.h"
#include "ops/task.h"

typedef struct {
  gm_folding folding;
  bool linear; /* indices count through the whole array */
  /* The input is an expression that ends in a hypot, which must round as the
     host's does. */
  bool exact_moduli;
} gm_reduction;

/* The outputs are as in gm_results_of, with the shape of gm_result_shape. */
gm_task gm_reduce_task(const gm_reduction *reduction, gm_order order,
                       const gm_view *in, const gm_view outputs[GM_MAX_VIEWS]);

/* For a backend that ranks approximately.  It ranks exact moduli by the complex
   numbers that they come from, and returns those. */
gm_order gm_approximate_order(const gm_task *task);

#endif
