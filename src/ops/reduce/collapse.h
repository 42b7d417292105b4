/* Collapsing the dimensions of an array, any of which may be reduced, into
   inner, axis and outer.  The backends reduce only along the axis.  Any further
   reduced dimensions become pages, whose results are merged afterwards. */

#ifndef GM_OPS_REDUCE_COLLAPSE_H
#define GM_OPS_REDUCE_COLLAPSE_H

#include "base/view.h"

/* Enough for any array: dimensions of extent 1 are dropped, and 64 of the
   others would have more elements than can be counted. */
enum { GM_MAX_GROUPS = 65 };

/* Neighbouring dimensions that are all kept, or all reduced, form a group.  The
   lowest reduced group is the shape's `axis`, and the kept group below it is
   `inner`.  The remaining groups together make up `outer`.  They are
   alternately kept and reduced, starting with a kept one. */
typedef struct {
  gm_shape shape;
  size_t outer_groups;
  size_t outer[GM_MAX_GROUPS];
} gm_collapsed;

/* The array must not be empty.  With `one_row_dim`, only the lowest reduced
   dimension becomes the axis, for callers that cannot step through several
   dimensions with one stride. */
gm_collapsed gm_collapse(size_t rank, const size_t *extents,
                         const bool *reduced, bool one_row_dim);

/* A page's number among the kept outer groups, and among the reduced ones. */
typedef struct {
  size_t kept, reduced;
} gm_page_place;

gm_page_place gm_place_page(const gm_collapsed *collapsed, size_t page);

/* The result has one row, and a page for each position in the kept outer
   groups. */
gm_shape gm_result_shape(const gm_collapsed *collapsed);

/* Whether several pages compete for one result, as with dimensions [1 3]. */
static inline bool gm_pages_compete(const gm_collapsed *collapsed) {
  return collapsed->outer_groups > 1;
}

#endif
