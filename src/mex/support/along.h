/* Shared code for the functions that give many winners for each slice, such as
   gpucummin and gpumink.  Each searches along one dimension and has two
   outputs, the values and their indices.  Reductions, which take several
   dimensions, use reduction.h. */

#ifndef GM_MEX_SUPPORT_ALONG_H
#define GM_MEX_SUPPORT_ALONG_H

#include "mex/support/arrays.h"
#include "mex/support/options.h"

typedef struct {
  gm_session *session;
  gm_call call;
  gm_options options;
  gm_array array;
  size_t dim; /* zero-based, and may be past the array's last dimension */
  gm_shape shape;
  gm_view in;
  const gm_compiled *expression; /* if `in` is lazy */
  gm_order order;
} gm_along;

/* Sets up a search along the dimension that the options choose. */
gm_along gm_along_of(gm_session *session, gm_call call, gm_options options,
                     gm_array array);

/* The two halves of gm_along_of, for a function that chooses its own dimension
   or shape. */
size_t gm_chosen_dim(const gm_options *options, gm_size size);
gm_along gm_along_as(gm_session *session, gm_call call, gm_options options,
                     gm_array array, size_t dim, gm_shape shape);

/* Returns `size` with dimension `along` set to `length`. */
gm_size gm_resized(gm_size size, size_t along, size_t length);

/* The memory that each winner takes, with its index if that is needed. */
size_t gm_winner_bytes(const gm_along *along);

/* Makes the call's outputs, of this size, and views them as `shape`. */
gm_view gm_make_outputs(const gm_along *along, gm_size size, gm_shape shape);

/* The same, for outputs of the array's size but with `length` elements along
   the searched dimension. */
gm_view gm_make_rows(const gm_along *along, size_t length);

/* gm_run_along runs the task unless its outputs are empty.  gm_finish_along
   then converts the outputs to the form that Octave receives. */
void gm_run_along(const gm_along *along, gm_task task);
void gm_finish_along(const gm_along *along);

static inline void gm_search_along(const gm_along *along, gm_task task) {
  gm_run_along(along, task);
  gm_finish_along(along);
}

#endif
