/* What the functions with many winners to a slice have in common: one
   dimension, two outputs, and exact keys in place of complex numbers. */

#ifndef GM_MEX_ALONG_H
#define GM_MEX_ALONG_H

#include "core/grid.h"
#include "mex/arrays.h"
#include "mex/options.h"

typedef struct {
  gm_session *session;
  gm_call call;
  gm_options options;
  gm_array array;
  size_t dim; /* from 0, and maybe past the array's last */
  gm_shape shape;
} gm_along;

/* Of call.in[0], with options from argument number `first`. */
gm_along gm_along_of(gm_session *session, gm_call call, int first,
                     unsigned topics);

/* The array's size with another length along the dimension. */
gm_size gm_size_along(const gm_along *along, size_t length);

/* The memory that each winner takes, with its index if that is needed. */
size_t gm_winner_bytes(const gm_along *along);

/* A backend's view of the call.  `in` is of an exact kind, and dense. */
typedef struct {
  gm_order order;
  gm_grid in;
  bool resident;
  gm_winners out;
  gm_settings settings;
} gm_exact_job;

typedef void gm_finder(gm_session *session, gm_exact_job job, void *context);

/* Makes outputs of this size, and has `find` fill them unless they are empty.
   Each slice's winners lie along its dimension, or if `apart` all together. */
void gm_find_along(const gm_along *along, gm_size size, bool apart,
                   gm_finder *find, void *context);

#endif
