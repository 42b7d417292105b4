/* Top-k: the k best elements of each slice, as the head of a stable sort.

   Cut a slice into parts, and rank those by their winners.  The k best elements
   all lie in the k best parts, since any other part has k winners ahead of it.
   So one plain pass over the data leaves about the square root of n * k
   elements to choose among, whatever order they are in. */

#ifndef GM_OPS_TOP_K_TOP_K_H
#define GM_OPS_TOP_K_TOP_K_H

#include "ops/task.h"

/* What a thread sorts in some 100 ms. */
enum { GM_UNPOLLED_RANKS = 1 << 21 };

/* `out` has k rows, and `in` no fewer. */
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

/* The rows in a part, which leave about as many parts to rank as elements in
   the best of them.  It is 1 where parts would not pay; otherwise there are
   over k parts. */
static inline size_t gm_top_k_part(const gm_top_k *top_k) {
  enum { MIN_PART = 4, MIN_LENGTH = 64 };
  const size_t length = top_k->in.extent[GM_ROWS];
  size_t part = 1;
  while (4 * part * part * top_k->out.extent[GM_ROWS] <= 3 * length)
    part *= 2;
  return part < MIN_PART || length < MIN_LENGTH ? 1 : part;
}

#endif
