/* Merging for the operations that return a sorted list for each slice, which
   are top-k and nearest neighbours.  When a slice is cut into several tiles,
   each tile gives its own list.  These functions say where that list goes, and
   merge the lists into the output. */

#ifndef GM_OPS_TOP_K_LISTS_H
#define GM_OPS_TOP_K_LISTS_H

#include "ops/task.h"

/* A tile should have at least this many times k rows, or merging its list
   becomes most of its work. */
enum { GM_MIN_ROWS_PER_RANK = 16 };

gm_view gm_list_of(const gm_tile *tile);
size_t gm_list_scratch_bytes(const gm_plan *plan);
gm_status gm_merge_lists(const gm_tile *tile);

#endif
