/* The task that writes values to chosen positions of an array, which is
   assignment.  Everything must already be where the task runs.  The task is a
   single tile, so that Ctrl-C cannot leave the array partly assigned. */

#ifndef GM_OPS_SCATTER_H
#define GM_OPS_SCATTER_H

#include "ops/task.h"

/* The elements that are assigned form an array of `rank` dimensions.  Along
   each, they are either evenly spaced in the target, or at listed subscripts.
   No two may have the same position. */
typedef struct {
  size_t rank;
  struct {
    size_t extent;
    ptrdiff_t stride;   /* in the target, for each step or each subscript */
    const double *list; /* of zero-based subscripts, or null */
  } dim[GM_MAX_RANK];
  ptrdiff_t offset;
} gm_selection;

typedef struct {
  gm_selection to;
  gm_view target; /* only its start matters */
  gm_view values; /* a column: one for each element, or one for all */
} gm_scatter;

/* The task keeps a pointer to `scatter`. */
gm_task gm_scatter_task(const gm_scatter *scatter);

static inline gm_scatter gm_scatter_of(const gm_tile *tile) {
  return *(const gm_scatter *)tile->task->arguments;
}

GM_INLINE size_t gm_selected(const gm_selection *selection) {
  size_t elements = 1;
  for (size_t dim = 0; dim < selection->rank; dim++)
    elements *= selection->dim[dim].extent;
  return elements;
}

/* What coordinate `at` along one dimension adds to a position. */
GM_INLINE ptrdiff_t gm_offset_along(const gm_selection *selection, size_t dim,
                                    size_t at) {
  const double *list = selection->dim[dim].list;
  return (list ? (ptrdiff_t)list[at] : (ptrdiff_t)at) *
         selection->dim[dim].stride;
}

/* The position in the target of selected element `number`. */
GM_INLINE ptrdiff_t gm_selected_position(const gm_selection *selection,
                                         size_t number) {
  ptrdiff_t position = selection->offset;
  size_t dim = 0;
  for (; dim + 1 < selection->rank; number /= selection->dim[dim++].extent)
    position +=
        gm_offset_along(selection, dim, number % selection->dim[dim].extent);
  return position + gm_offset_along(selection, dim, number);
}

#endif
