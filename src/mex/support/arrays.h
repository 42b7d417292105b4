/* An argument to be searched, and how a task reads it. */

#ifndef GM_MEX_SUPPORT_ARRAYS_H
#define GM_MEX_SUPPORT_ARRAYS_H

#include "graph/input.h"
#include "mex/support/nodes.h"
#include "mex/support/sizes.h"

/* An ordinary array has `data` and needs no node, which keeps small calls
   quick. */
typedef struct {
  const mxArray *value; /* expanded, if it is an argument of the call */
  gm_class type;
  gm_criteria criteria; /* its element type and signedness */
  gm_size size;
  const void *data;
  gm_node *node;
  unsigned device; /* where the search runs, once it is planned */
  bool is_planned;
} gm_array;

/* Sparse and other compact arrays are expanded.  Raises an error for a value
   with no order. */
gm_array gm_array_of(gm_session *session, const mxArray *value);
gm_array gm_array_of_node(gm_node *node);

/* Of any array or gpudata, without expanding it. */
gm_size gm_size_of_operand(const mxArray *value);

/* Chooses where a search of both runs.  An array that is searched alone is
   planned when it is viewed. */
void gm_plan_pair(gm_session *session, gm_array *first, gm_array *second);

/* Whether its values would be computed during the search. */
bool gm_is_lazy(const gm_array *array);

/* These give the view of an array that is not empty, and its expression if that
   is lazy.  Both last until the call ends.  With `stored`, it is materialized
   first. */
const gm_compiled *gm_view_in_shape(gm_session *session, gm_array *array,
                                    gm_shape shape, bool stored, gm_view *view);
const gm_compiled *gm_view_to_reduce(gm_session *session, gm_array *array,
                                     const bool *reduced, gm_folding *folding,
                                     gm_view *view);

#endif
