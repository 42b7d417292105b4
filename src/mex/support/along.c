#include "mex/support/along.h"

#include <math.h>

#include "mex/support/outputs.h"
#include "octave/errors.h"
#include "ops/exact_keys.h"

enum { MAX_NEW_RANK = 1024 };

size_t gm_chosen_dim(const gm_options *options, gm_size size) {
  return options->dim_count > 0 ? (size_t)fmin(options->dims[0], 0x1p53) - 1
                                : gm_default_dim(size);
}

gm_along gm_along_as(gm_session *session, gm_call call, gm_options options,
                     gm_array array, size_t dim, gm_shape shape) {
  gm_along along = {session,
                    call,
                    options,
                    array,
                    dim,
                    shape,
                    .order = gm_order_of(array.criteria, &options)};
  along.expression =
      gm_view_in_shape(session, &along.array, shape,
                       gm_needs_exact_keys(along.order), &along.in);
  return along;
}

gm_along gm_along_of(gm_session *session, gm_call call, gm_options options,
                     gm_array array) {
  const size_t dim = gm_chosen_dim(&options, array.size);
  return gm_along_as(session, call, options, array, dim,
                     gm_shape_along(array.size, dim));
}

gm_size gm_resized(gm_size size, size_t along, size_t length) {
  if (length == gm_extent(size, along))
    return size;
  if (along >= gm_max(size.rank, MAX_NEW_RANK))
    gm_raise(GM_INVALID_DIM, "DIM must be at most %d where its length changes",
             MAX_NEW_RANK);
  const size_t rank = gm_max(size.rank, along + 1);
  size_t *extents = mxMalloc(rank * sizeof *extents);
  for (size_t dim = 0; dim < rank; dim++)
    extents[dim] = dim == along      ? length
                   : dim < size.rank ? size.extents[dim]
                                     : 1;
  return (gm_size){rank, extents};
}

size_t gm_winner_bytes(const gm_along *along) {
  const gm_element_type element_type = along->array.criteria.element_type;
  return (along->array.type == GM_CHAR ? sizeof(double)
                                       : gm_element_bytes(element_type)) +
         (along->call.outputs > 1 || gm_needs_exact_keys(along->order)
              ? sizeof(double)
              : 0);
}

gm_view gm_make_outputs(const gm_along *along, gm_size size, gm_shape shape) {
  const gm_output_form form = {along->session, along->options.keep,
                               along->array.device, size, shape};
  const gm_array_type types[] = {
      {along->array.type, gm_is_complex(along->in.element_type)},
      {GM_DOUBLE, false}};
  if (!form.keep)
    gm_require_room(size, gm_winner_bytes(along));
  gm_view views[2] = {0};
  gm_new_outputs(&form, along->call.outputs > 1 ? 2 : 1, types, along->call.out,
                 views);
  views[0].indices = views[1].data;
  return views[0];
}

gm_view gm_make_rows(const gm_along *along, size_t length) {
  return gm_make_outputs(along,
                         gm_resized(along->array.size, along->dim, length),
                         gm_with_axis(along->shape, length));
}

void gm_run_along(const gm_along *along, gm_task task) {
  task.expression = along->expression;
  if (task.out[0].data)
    gm_require(gm_run(along->session, &task, along->array.device));
  else
    along->session->last = GM_CPU;
}

void gm_finish_along(const gm_along *along) {
  mxArray **out = along->call.out;
  for (size_t k = 0; k < 2 && out[k]; k++)
    out[k] = gm_finish_output(out[k], k == 0 ? along->array.type : GM_DOUBLE,
                              along->options.keep);
}
