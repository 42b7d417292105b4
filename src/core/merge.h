/* From the results of tiles, taken in order, to those of a request. */

#ifndef GM_CORE_MERGE_H
#define GM_CORE_MERGE_H

#include "core/request.h"
#include "core/tiling.h"

/* Whether no earlier tile can have touched this one's results, so that a
   backend may write them in place, at gm_home. */
bool gm_goes_straight(const gm_request *request, gm_tile tile);
gm_results gm_home(const gm_request *request, gm_tile tile);

/* Renumbers the indices in `found` and, unless they went straight, brings in
   the winners that beat those held, and adds the totals. */
void gm_merge(const gm_request *request, gm_tile tile, gm_results found);

/* Reduces the winners of parts, an array of `shape` whose rows are `pitch`
   apart. The indices of each part count on from `rows` for every part before
   it. */
void gm_join(gm_order order, gm_results parts, gm_shape shape, size_t pitch,
             size_t rows, gm_results out);

#endif
