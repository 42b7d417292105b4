/* The winner of each group of rows, in every slice.  Each row has a label,
   which is its group's number from 1, or else 0 or NaN. */

#ifndef GM_OPS_GROUPS_GROUPS_H
#define GM_OPS_GROUPS_GROUPS_H

#include "ops/task.h"

/* `out` has a row for each of some of the groups.  Unless `in` starts at the
   array's first row, `out` holds the winners of the rows before. */
typedef struct {
  gm_order order;
  gm_view in, labels, out;
  gm_class label_type; /* one that a program can store */
  size_t groups_before, rows_before;
  gm_int128 fill;
  bool *occupied; /* for each result, packed: whether it has a winner yet */
} gm_groups;

/* So many repay a visit to each result, which every tile makes, and every copy
   of the CPU's tables needs. */
enum { GM_ROWS_PER_GROUP = 4 };

/* `labels` is a column, and none is negative, fractional or over 2^53. */
gm_task gm_groups_task(const gm_class *label_type, gm_order order,
                       const gm_view *in, const gm_view *labels,
                       const gm_view *out);

/* Call it before taking anything else from `workspace`. */
gm_groups gm_groups_of(const gm_tile *tile, gm_arena *workspace);

/* A label's place from 0 among the groups that follow so many.  It wraps round
   to a huge number if it is before them. */
#define GM_PLACE_OF_LABEL(label, before)                                       \
  ((uint64_t)((label) >= 1 ? (int64_t)(label) : 0) - (before)-1)

#endif
