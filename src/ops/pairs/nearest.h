/* The operation that finds the k points nearest to each query, by brute force.

   A distance is accumulated over the columns in order, with no fused
   multiply-add and no square root.  It is never negative, so its bits serve as
   its key. */

#ifndef GM_OPS_PAIRS_NEAREST_H
#define GM_OPS_PAIRS_NEAREST_H

#include "ops/pairs/pairs.h"

typedef enum { GM_SQUARES, GM_CITYBLOCK, GM_CHEBYCHEV } gm_metric;

/* The arguments for one tile.  Each point or query is a slice, with a row for
   each coordinate.  `out` has a slice for each query, with k rows of distances
   and their indices.  All three views have the same element type. */
typedef struct {
  gm_metric metric;
  gm_view points, queries, out;
  size_t skipped; /* points of the array before these */
} gm_nearest;

/* The bits of Octave's NaN.  Every distance that is NaN is returned as this. */
#define GM_NAN32 UINT32_C(0x7fc00000)
#define GM_NAN64 UINT64_C(0x7ff8000000000000)

/* The largest k for which a device can search without storing the distances. */
enum { GM_FEW_NEIGHBOURS = 32 };

/* Views `out` with a page for each query instead of a slice.  This matches
   distances that are stored with a page for each query, which top-k reads far
   faster. */
static inline gm_view gm_slices_as_pages(const gm_view *out) {
  gm_view pages = *out;
  pages.extent[GM_SLICES] = 1;
  pages.extent[GM_PAGES] = out->extent[GM_SLICES];
  pages.stride[GM_PAGES] = 1;
  return pages;
}

gm_task gm_nearest_task(const gm_metric *metric, const gm_view *points,
                        const gm_view *queries, const gm_view *out);

gm_nearest gm_nearest_of(const gm_tile *tile);

#endif
