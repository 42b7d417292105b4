/* From the winners of tiles, taken in order, to the result of a request. */

#ifndef GM_CORE_MERGE_H
#define GM_CORE_MERGE_H

#include "core/request.h"
#include "core/tiling.h"

/* Where a backend should put a tile's winners: straight into the result if no
   earlier tile can have been there, else into `spare`. */
gm_winners gm_destination(const gm_request *request, gm_tile tile,
                          gm_winners spare);

/* Renumbers the indices of `winners`, and brings into the result those that are
   not there yet and beat what is. */
void gm_merge(const gm_request *request, gm_tile tile, gm_winners winners);

#endif
