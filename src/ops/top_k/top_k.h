/* Top-k: the k best elements of each slice, in the order of a stable sort.

   The backends split a slice into parts of consecutive rows, and rank the parts
   by their winners.  The k best elements all lie in the k best parts, since any
   other part has k winners ahead of it.  So one pass over n elements leaves
   about sqrt (n * k) to choose among, whatever order they are in. */

#ifndef GM_OPS_TOP_K_TOP_K_H
#define GM_OPS_TOP_K_TOP_K_H

#include "ops/task.h"

/* The number of elements that a thread may sort between polls for Ctrl-C, which
   takes about 100 ms. */
enum { GM_MAX_SORTED_PER_POLL = 1 << 21 };

/* The arguments for one tile.  `out` has k rows, and `in` has at least k. */
typedef struct {
  gm_order order;
  gm_view in, out;
  size_t skipped; /* rows of the array before `in` */
} gm_top_k;

gm_task gm_top_k_task(gm_order order, const gm_view *in, const gm_view *out);

static inline gm_top_k gm_top_k_of(const gm_tile *tile) {
  const gm_top_k top_k = {tile->task->order, tile->in[0], tile->out[0],
                          tile->box.row};
  return top_k;
}

/* The number of rows in a part, chosen so that there are about as many parts as
   there are elements in the k best parts.  It is 1 if splitting would not save
   time.  Otherwise there are more than k parts. */
static inline size_t gm_top_k_part(const gm_top_k *top_k) {
  enum { MIN_PART = 4, MIN_AXIS = 64 };
  const size_t axis = top_k->in.extent[GM_ROWS];
  size_t part = 1;
  while (4 * part * part * top_k->out.extent[GM_ROWS] <= 3 * axis)
    part *= 2;
  return part < MIN_PART || axis < MIN_AXIS ? 1 : part;
}

#endif
