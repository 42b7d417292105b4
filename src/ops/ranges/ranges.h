/* Range queries, which find the winner of each of many ranges of rows in every
   slice.  A tile takes whole slices and some of the queries, and answers them
   from the tree of range_tree.h. */

#ifndef GM_OPS_RANGES_RANGES_H
#define GM_OPS_RANGES_RANGES_H

#include "ops/ranges/range_tree.h"
#include "ops/task.h"

typedef struct {
  gm_queries queries; /* on the host, one for each row of the output */
  size_t longest;     /* the number of rows in the longest range */
} gm_ranges;

gm_task gm_ranges_task(const gm_ranges *ranges, gm_order order,
                       const gm_view *in, const gm_view *out);

/* Allocates the tree for a tile's slices, without building it. */
gm_tree gm_tree_of(const gm_tile *tile, gm_arena *workspace);

/* Only the first tile of some slices builds their tree.  The tiles with later
   queries find it in the workspace. */
static inline bool gm_needs_new_tree(const gm_tile *tile) {
  return tile->box.row == 0;
}

gm_queries gm_queries_of(const gm_tile *tile);

#endif
