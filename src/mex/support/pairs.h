/* Argument handling shared by the searches over pairs, gpuknnsearch and
   gpuminplus.  It reads their two operands and gives the task a view of
   each. */

#ifndef GM_MEX_SUPPORT_PAIRS_H
#define GM_MEX_SUPPORT_PAIRS_H

#include "mex/support/arrays.h"
#include "mex/support/options.h"

/* Reads the first two arguments, and returns the options
   that follow them. */
gm_options gm_read_pair(gm_session *session, gm_call call,
                        const char *second_name, unsigned topics,
                        gm_node *operands[2]);

typedef struct {
  gm_view view[2];
  const gm_compiled *expression; /* of the one that is lazy, if either is */
  size_t lazy_input;
  unsigned device; /* where the search runs */
} gm_pair;

/* Views each operand as pages of matrices.  A task can have only one lazy
   input, so if both are lazy the smaller is materialized. */
gm_pair gm_view_pair(gm_session *session, gm_node *operands[2]);

#endif
