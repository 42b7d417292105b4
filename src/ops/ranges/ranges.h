/* Range queries: the winner of each of many ranges of rows, in every slice. */

#ifndef GM_OPS_RANGES_RANGES_H
#define GM_OPS_RANGES_RANGES_H

#include "ops/ranges/range_tree.h"
#include "ops/task.h"

typedef struct {
  gm_queries queries; /* on the host, one for each row of the output */
  size_t longest;     /* rows in the longest */
} gm_ranges;

gm_task gm_ranges_task(const gm_ranges *ranges, gm_order order,
                       const gm_view *in, const gm_view *out);

/* Takes the memory for the tree of a tile's slices. */
gm_tree gm_tree_of(const gm_tile *tile, gm_arena *workspace);

/* Otherwise the tile before had the same slices, and left their tree there. */
static inline bool gm_needs_new_tree(const gm_tile *tile) {
  return tile->box.row == 0;
}

gm_queries gm_queries_of(const gm_tile *tile);

#endif
