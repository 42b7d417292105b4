/* The operation that finds the winner of each group of rows, in every slice.
   Each row has a label, which is its group's number counting from 1.  A row
   whose label is 0 or NaN belongs to no group. */

#ifndef GM_OPS_GROUPS_GROUPS_H
#define GM_OPS_GROUPS_GROUPS_H

#include "ops/task.h"

/* The arguments for one tile.  `out` has a row for each group in a range that
   follows the first `groups_before` groups.  If `rows_before` is not 0, `out`
   already holds the winners of those earlier rows. */
typedef struct {
  gm_order order;
  gm_view in, labels, out;
  gm_class label_type; /* one of GM_FOR_EACH_STORED_CLASS */
  size_t groups_before, rows_before;
  gm_int128 fill;
  bool *occupied; /* whether each result has a winner yet, without gaps */
} gm_groups;

/* Every tile, and every copy of the CPU's tables, has to visit each result
   once.  This many rows for each group amortize that visit. */
enum { GM_ROWS_PER_GROUP = 4 };

/* `labels` is a column.  No label may be negative, fractional or over 2^53. */
gm_task gm_groups_task(const gm_class *label_type, gm_order order,
                       const gm_view *in, const gm_view *labels,
                       const gm_view *out);

/* Call this before taking anything else from `workspace`, so that `occupied`
   keeps its address, and its contents, from one tile to the next. */
gm_groups gm_groups_of(const gm_tile *tile, gm_arena *workspace);

/* The position, from 0, of a label's group after skipping `before` groups.  It
   wraps round to a huge number for a skipped group, or a label of 0 or NaN. */
#define GM_GROUP_OF_LABEL(label, before)                                       \
  ((uint64_t)((label) >= 1 ? (int64_t)(label) : 0) - (before)-1)

#endif
