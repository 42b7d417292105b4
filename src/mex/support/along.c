#include "mex/support/along.h"

#include <math.h>

#include "mex/support/errors.h"
#include "ops/exact_keys.h"

enum { MAX_NEW_RANK = 1024 };

size_t gm_chosen_dim(const gm_options *options, gm_size size) {
  return options->dim_count > 0 ? (size_t)fmin(options->dims[0], 0x1p53) - 1
                                : gm_default_dim(size);
}

gm_shape gm_shape_along(gm_size size, size_t dim) {
  gm_shape shape = {1, 1, 1};
  for (size_t k = 0; k < size.rank; k++)
    *(k < dim    ? &shape.stride
      : k == dim ? &shape.length
                 : &shape.count) *= size.extents[k];
  return shape;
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
  if (gm_needs_exact_keys(along.order))
    along.array = gm_formed(session, array);
  along.expression = gm_view_array(session, &along.array, shape, &along.in);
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
  if (along >= gm_most(size.rank, MAX_NEW_RANK))
    gm_raise(GM_INVALID_DIM, "DIM must be at most %d where its length changes",
             MAX_NEW_RANK);
  const size_t rank = gm_most(size.rank, along + 1);
  size_t *extents = mxMalloc(rank * sizeof *extents);
  for (size_t dim = 0; dim < rank; dim++)
    extents[dim] = dim == along      ? length
                   : dim < size.rank ? size.extents[dim]
                                     : 1;
  return (gm_size){rank, extents};
}

size_t gm_winner_bytes(const gm_along *along) {
  const gm_kind kind = along->array.criteria.kind;
  return (along->array.class_id == mxCHAR_CLASS ? sizeof(double)
                                                : gm_element_bytes(kind)) +
         (along->call.outputs > 1 || gm_needs_exact_keys(along->order)
              ? sizeof(double)
              : 0);
}

gm_view gm_make_outputs(const gm_along *along, gm_size size, gm_shape shape) {
  const mxClassID class_id = along->array.class_id;
  const gm_kind kind = along->in.kind;
  const gm_output_form form = {
      along->session, along->options.keep && gm_keeps_directly(class_id, kind),
      along->array.card, size, shape};
  mxArray **out = along->call.out;
  if (!form.keep)
    gm_require_room(size, gm_winner_bytes(along));
  gm_view values;
  gm_view indices = {0};
  out[0] =
      gm_new_output(&form, class_id == mxCHAR_CLASS ? mxDOUBLE_CLASS : class_id,
                    gm_is_complex(kind), &values);
  if (along->call.outputs > 1)
    out[1] = gm_new_output(&form, mxDOUBLE_CLASS, false, &indices);
  values.kind = kind;
  values.indices = indices.data;
  return values;
}

gm_view gm_make_rows(const gm_along *along, size_t length) {
  return gm_make_outputs(along,
                         gm_resized(along->array.size, along->dim, length),
                         gm_with_length(along->shape, length));
}

void gm_run_along(const gm_along *along, gm_task task) {
  task.expression = along->expression;
  if (task.out[0].data)
    gm_search(along->session, &task, GM_HOST);
  else
    along->session->last = GM_CPU;
}

void gm_finish_along(const gm_along *along) {
  mxArray **out = along->call.out;
  for (size_t k = 0; k < 2 && out[k]; k++)
    out[k] = gm_finish_output(along->session, out[k],
                              k == 0 && along->array.class_id == mxCHAR_CLASS,
                              along->options.keep);
}
