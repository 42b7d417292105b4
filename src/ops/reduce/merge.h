/* Merging the partial results of a reduction.  When a slice is divided among
   tiles or threads, each part has a winner.  The best of those wins the slice,
   and a tie goes to the earliest. */

#ifndef GM_OPS_REDUCE_MERGE_H
#define GM_OPS_REDUCE_MERGE_H

#include "ops/reduce/collapse.h"
#include "ops/reduce/results.h"
#include "ops/task.h"

/* The partial results of `width` slices, stored as `layers` consecutive layers
   with one result per slice.  The indices in layer k are relative to row offset
   + k * rows. */
typedef struct {
  gm_results results;
  size_t width, layers;
  size_t offset, rows;
} gm_partials;

/* Replaces each `held` winner that a partial result beats, and adds up the
   totals.  If `is_first`, `held` has no contents yet and takes the first layer
   as it is. */
void gm_merge_winners(gm_order order, gm_results held, bool is_first,
                      gm_partials partials);

/* Merges a tile's results into the task's outputs, which must already include
   every earlier tile.  With `linear`, the tile's indices are already linear
   indices into the whole array. */
void gm_merge_results(const gm_tile *tile, const gm_collapsed *collapsed,
                      bool linear, gm_results found);

/* Converts a tile's row indices to linear indices into the whole array. */
void gm_make_linear(const gm_tile *tile, double *indices);

#endif
