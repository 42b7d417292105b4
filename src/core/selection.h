/* The k best elements of each slice, in order: the head of a stable sort.

   Cut a slice into parts, and rank those by their winners.  The k best elements
   all lie in the k best parts, since any other part has k winners ahead of it.
   So one plain pass over the data leaves about the square root of n * k
   elements to choose among, whatever order they are in. */

#ifndef GM_CORE_SELECTION_H
#define GM_CORE_SELECTION_H

#include "core/grid.h"

/* What a thread sorts in some 100 ms. */
enum { GM_UNPOLLED_RANKS = 1 << 21 };

/* `out` has k rows, and `in` no fewer. */
typedef struct {
  gm_order order;
  gm_grid in, out;
  size_t skipped; /* rows of the array before `in` */
} gm_selection;

/* Of two selections from neighbouring rows, the earlier one first. */
typedef struct {
  gm_order order;
  gm_grid in[2], out;
} gm_merger;

/* The rows in a part, which leave about as many parts to rank as elements in
   the best of them.  It is 1 where parts would not pay; otherwise there are
   over k. */
static inline size_t gm_selection_part(const gm_selection *selection) {
  enum { MIN_PART = 4, MIN_LENGTH = 64 };
  const size_t length = selection->in.shape.length;
  size_t part = 1;
  while (4 * part * part * selection->out.shape.length <= 3 * length)
    part *= 2;
  return part < MIN_PART || length < MIN_LENGTH ? 1 : part;
}

#endif
