/* An array argument that is to be searched, whether an ordinary array or a
   gpudata.  This module chooses where the search runs and gives the task a view
   of the array. */

#ifndef GM_MEX_SUPPORT_ARRAYS_H
#define GM_MEX_SUPPORT_ARRAYS_H

#include "graph/input.h"
#include "mex/support/nodes.h"
#include "mex/support/sizes.h"

/* An ordinary array has `data` and needs no node, which keeps small calls
   quick. */
typedef struct {
  const mxArray *value; /* the call's argument, expanded; null if none */
  gm_class type;
  gm_criteria criteria; /* its element type and signedness */
  gm_size size;
  const void *data;
  gm_node *node;
  unsigned device; /* where the search runs, once it is planned */
  bool is_planned;
} gm_array;

/* Sparse matrices, ranges and other compact forms are expanded to full arrays.
   Raises an error for a class that cannot be ordered, such as a cell. */
gm_array gm_array_of(gm_session *session, const mxArray *value);
gm_array gm_array_of_node(gm_node *node);

/* The size of any array or gpudata, without expanding a large one. */
gm_size gm_size_of_operand(const mxArray *value);

/* Chooses where a search of both arrays runs.  An array that is searched alone
   needs no such call, since the gm_view functions below plan it. */
void gm_plan_pair(gm_session *session, gm_array *first, gm_array *second);

/* Whether the array's values would be computed during the search. */
bool gm_is_lazy(const gm_array *array);

/* These set `*view` for an array that is not empty.  They return its compiled
   expression if the view is lazy, and otherwise null.  Both stay valid until
   the call ends.  With `stored`, a lazy array is materialized first. */
const gm_compiled *gm_view_in_shape(gm_session *session, gm_array *array,
                                    gm_shape shape, bool stored, gm_view *view);
const gm_compiled *gm_view_to_reduce(gm_session *session, gm_array *array,
                                     const bool *reduced,
                                     gm_collapsed *collapsed, gm_view *view);

#endif
