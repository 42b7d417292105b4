/* For any operation that ranks the rows of its domain: where a tile's sorted
   list goes, and how those merge. */

#ifndef GM_OPS_TOP_K_LISTS_H
#define GM_OPS_TOP_K_LISTS_H

#include "ops/task.h"

/* With fewer rows than this for each of the k, a tile's work is mostly
   merging. */
enum { GM_MIN_ROWS_PER_RANK = 16 };

gm_view gm_list_of(const gm_tile *tile);
size_t gm_list_scratch_bytes(const gm_plan *plan);
gm_status gm_merge_lists(const gm_tile *tile);

#endif
