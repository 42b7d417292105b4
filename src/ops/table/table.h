/* The table operation, which finds the winner of every contiguous sub-array of
   each slice.  A slice of n rows gives an n x n table. */

#ifndef GM_OPS_TABLE_TABLE_H
#define GM_OPS_TABLE_TABLE_H

#include "ops/task.h"

/* `out` has a page for each slice of `in`.  Element j of row r of a page is the
   winner of rows j to first + r of the slice, or zero if j > first + r. */
typedef struct {
  gm_order order;
  gm_view in, out;
  size_t first;
} gm_table;

gm_task gm_table_task(gm_order order, const gm_view *in, const gm_view *out);

static inline gm_table gm_table_of(const gm_tile *tile) {
  const gm_table table = {tile->task->order, tile->in[0], tile->out[0],
                          tile->box.row};
  return table;
}

#endif
