/* What the functions with many winners to a slice have in common: one
   dimension, and two outputs. */

#ifndef GM_MEX_SUPPORT_ALONG_H
#define GM_MEX_SUPPORT_ALONG_H

#include "mex/support/arrays.h"
#include "mex/support/options.h"

typedef struct {
  gm_session *session;
  gm_call call;
  gm_options options;
  gm_array array;
  size_t dim; /* from 0, and maybe past the array's last */
  gm_shape shape;
  gm_view in;
  const gm_compiled *expression; /* if `in` is lazy */
  gm_order order;
} gm_along;

/* Along the dimension that the options choose. */
gm_along gm_along_of(gm_session *session, gm_call call, gm_options options,
                     gm_array array);

/* The same in steps, for a function that has more to decide. */
size_t gm_chosen_dim(const gm_options *options, gm_size size);
gm_along gm_along_as(gm_session *session, gm_call call, gm_options options,
                     gm_array array, size_t dim, gm_shape shape);

/* With another length along one dimension. */
gm_size gm_resized(gm_size size, size_t along, size_t length);

/* The memory that each winner takes, with its index if that is needed. */
size_t gm_winner_bytes(const gm_along *along);

/* Makes the call's outputs, of this size, and views them as `shape`. */
gm_view gm_make_outputs(const gm_along *along, gm_size size, gm_shape shape);

/* The same for the array's size with another length along the dimension. */
gm_view gm_make_rows(const gm_along *along, size_t length);

/* Fills those outputs, unless they are empty; and then makes them fit to
   return. */
void gm_run_along(const gm_along *along, gm_task task);
void gm_finish_along(const gm_along *along);

static inline void gm_search_along(const gm_along *along, gm_task task) {
  gm_run_along(along, task);
  gm_finish_along(along);
}

#endif
