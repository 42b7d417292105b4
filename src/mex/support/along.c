#include "mex/support/along.h"

#include <math.h>

#include "mex/support/errors.h"

enum { MAX_NEW_RANK = 1024 };

gm_along gm_along_of(gm_session *session, gm_call call, int first,
                     unsigned topics) {
  const gm_options options = gm_parse_options(call, first, topics);
  const gm_array array = gm_array_of(session, call.in[0]);
  const size_t dim = options.dim_count > 0
                         ? (size_t)fmin(options.dims[0], 0x1p53) - 1
                         : gm_default_dim(array.size);
  gm_shape shape = {1, 1, 1};
  for (size_t k = 0; k < array.size.rank; k++)
    *(k < dim    ? &shape.stride
      : k == dim ? &shape.length
                 : &shape.count) *= array.size.extents[k];
  gm_along along = {session,
                    call,
                    options,
                    array,
                    dim,
                    shape,
                    .order = gm_order_of(array.criteria, &options)};
  along.expression = gm_view_array(session, &along.array, shape, &along.in);
  return along;
}

static gm_size size_along(const gm_along *along, size_t length) {
  const gm_size size = along->array.size;
  if (length == along->shape.length)
    return size;
  if (along->dim >= gm_most(size.rank, MAX_NEW_RANK))
    gm_raise(GM_INVALID_DIM, "DIM must be at most %d where its length changes",
             MAX_NEW_RANK);
  const size_t rank = gm_most(size.rank, along->dim + 1);
  size_t *extents = mxMalloc(rank * sizeof *extents);
  for (size_t dim = 0; dim < rank; dim++)
    extents[dim] = dim == along->dim ? length
                   : dim < size.rank ? size.extents[dim]
                                     : 1;
  return (gm_size){rank, extents};
}

size_t gm_winner_bytes(const gm_along *along) {
  const gm_kind kind = along->array.criteria.kind;
  return (along->array.class_id == mxCHAR_CLASS ? sizeof(double)
                                                : gm_element_bytes(kind)) +
         (along->call.outputs > 1 || gm_is_complex(kind) ? sizeof(double) : 0);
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
  return gm_make_outputs(along, size_along(along, length),
                         gm_with_length(along->shape, length));
}

void gm_search_along(const gm_along *along, gm_task task) {
  mxArray **out = along->call.out;
  task.expression = along->expression;
  if (task.out[0].data)
    gm_search(along->session, &task, GM_HOST);
  else
    along->session->last = GM_CPU;
  for (size_t k = 0; k < 2 && out[k]; k++)
    out[k] = gm_finish_output(along->session, out[k],
                              k == 0 && along->array.class_id == mxCHAR_CLASS,
                              along->options.keep);
}
