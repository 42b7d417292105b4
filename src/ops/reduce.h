/* The reduction: one winner for each slice, or both extremes and the total. */

#ifndef GM_OPS_REDUCE_H
#define GM_OPS_REDUCE_H

#include "ops/folding.h"
#include "ops/results.h"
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

/* For a backend that ranks roughly.  It ranks exact moduli by the complex
   numbers that they come from, and returns those. */
gm_order gm_rough_order(const gm_task *task);

/* The rest is how tiles merge. */

/* The winners of `layers` later parts of `width` slices, layer after layer.
   Each one's indices count from `offset` plus `rows` for each layer before
   it. */
typedef struct {
  gm_results results;
  size_t width, layers;
  size_t offset, rows;
} gm_rivals;

/* Replaces the `held` winners that a rival beats, and adds up the totals.  If
   `vacant`, nothing is held yet. */
void gm_challenge(gm_order order, gm_results held, bool vacant,
                  gm_rivals rivals);

/* Has the host reduce again those slices of the tile that are GM_UNSETTLED. */
gm_status gm_settle_near_ties(const gm_tile *tile,
                              const gm_view found[GM_MAX_VIEWS]);

/* Brings a tile's results into the task's, which must have those of every
   earlier tile. */
void gm_merge_results(const gm_tile *tile, gm_results found);

/* Numbers a tile's indices through the whole array. */
void gm_make_linear(const gm_tile *tile, double *indices);

#endif
