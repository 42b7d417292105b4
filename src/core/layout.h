/* From an array's dimensions, some of them reduced, to the shape that backends
   take. */

#ifndef GM_CORE_LAYOUT_H
#define GM_CORE_LAYOUT_H

#include <stdbool.h>

#include "core/shape.h"

/* Each run but one at least doubles the number of elements. */
enum { GM_MAX_RUNS = 65 };

/* Neighbouring dimensions that are all kept, or all reduced, form a run.
   `shape` reduces the lowest reduced run.  The runs above it, which make up
   shape.count, are kept and reduced by turns, starting with a kept one. */
typedef struct {
  gm_shape shape;
  size_t outer_runs;
  size_t outer[GM_MAX_RUNS];
  unsigned char present[3]; /* the operands that extend along each axis */
  bool regular; /* each operand extends along all of an axis or none */
} gm_layout;

/* Where a page of `shape` lies among the kept and the reduced outer runs. */
typedef struct {
  size_t kept, reduced;
} gm_page_place;

/* For an array that is not empty.  Bit k of present[dim] says that operand k is
   not broadcast there; a lone operand needs no `present`. */
gm_layout gm_layout_of(size_t rank, const size_t *extents, const bool *reduced,
                       const unsigned char *present);

/* An operand's steps along the axes of a regular layout. */
gm_shape gm_step_of(const gm_layout *layout, size_t operand);

gm_page_place gm_place_page(const gm_layout *layout, size_t page);

/* Whether several pages compete for one result. */
static inline bool gm_pages_compete(const gm_layout *layout) {
  return layout->outer_runs > 1;
}

#endif
