/* The cost model shared by the searches over pairs, which are nearest
   neighbours and the min-plus product.  Each has two operands, and does far
   more arithmetic than reading. */

#ifndef GM_OPS_PAIRS_PAIRS_H
#define GM_OPS_PAIRS_PAIRS_H

#include "ops/task.h"

/* A term is one pair of numbers to combine, and counts as one byte of work. */
static inline double gm_pairs_work(const gm_view *in, double terms) {
  return (double)(gm_stored_bytes(&in[0]) + gm_stored_bytes(&in[1])) + terms;
}

static inline size_t gm_pairs_cost(const gm_tile *tile, double terms) {
  /* Combining terms is about this many times as fast as copying them. */
  const double speed =
      tile->plan->device == GM_HOST ? 16 : 2048 / tile->plan->slowness;
  const double computing =
      terms *
      (double)gm_max(gm_element_bytes(tile->out[0].element_type),
                     sizeof(float)) /
      speed;
  size_t cost = gm_as_cost(computing);
  for (size_t k = 0; k < 2; k++)
    if (tile->in[k].device != tile->plan->device)
      cost += gm_stored_bytes(&tile->in[k]);
  return cost + gm_output_cost(&tile->out[0]);
}

#endif
