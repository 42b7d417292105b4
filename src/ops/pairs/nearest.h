/* The k points nearest to each query, by brute force.

   A distance is folded over the columns in order, with no fused multiply-add,
   and no root is taken.  So it is never negative, and its bits are its key. */

#ifndef GM_OPS_PAIRS_NEAREST_H
#define GM_OPS_PAIRS_NEAREST_H

#include "ops/pairs/pairs.h"

typedef enum { GM_SQUARES, GM_CITYBLOCK, GM_CHEBYCHEV } gm_metric;

/* Each point or query is a slice, with a row for each coordinate.  `out` has a
   slice for each query, and k rows with their indices.  All are of one element
   type. */
typedef struct {
  gm_metric metric;
  gm_view points, queries, out;
  size_t skipped; /* points of the array before these */
} gm_nearest;

/* Octave's NaN, which stands for every distance that is one. */
#define GM_NAN32 UINT32_C(0x7fc00000)
#define GM_NAN64 UINT64_C(0x7ff8000000000000)

/* A device finds this many neighbours at most without storing distances. */
enum { GM_FEW_NEIGHBOURS = 32 };

/* Top-k reads a page for each query far faster than a slice for each. */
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
