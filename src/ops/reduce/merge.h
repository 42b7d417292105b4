/* Merging partial results of a reduction.  When a slice is divided among tiles
   or threads, each part has a winner, and the earliest of the best one wins. */

#ifndef GM_OPS_REDUCE_MERGE_H
#define GM_OPS_REDUCE_MERGE_H

#include "ops/reduce/folding.h"
#include "ops/reduce/results.h"
#include "ops/task.h"

/* The winners of `layers` later parts of `width` slices, layer after layer.
   Each one's indices count from `offset` plus `rows` for each layer before
   it. */
typedef struct {
  gm_results results;
  size_t width, layers;
  size_t offset, rows;
} gm_partials;

/* Replaces the `held` winners that a rival beats, and adds up the totals.  If
   `vacant`, nothing is held yet. */
void gm_merge_winners(gm_order order, gm_results held, bool vacant,
                      gm_partials partials);

/* Brings a tile's results into the task's, which must have those of every
   earlier tile.  With `linear`, its indices already count through the array. */
void gm_merge_results(const gm_tile *tile, const gm_folding *folding,
                      bool linear, gm_results found);

/* Numbers a tile's indices through the whole array. */
void gm_make_linear(const gm_tile *tile, double *indices);

#endif
