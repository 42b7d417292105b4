#include "mex/support/along.h"

#include <math.h>

#include "mex/support/errors.h"

enum { MAX_NEW_RANK = 1024, SLOW_TO_CLEAR = 1 << 20 /* elements */ };

gm_along gm_along_of(gm_session *session, gm_call call, int first,
                     unsigned topics) {
  const gm_options options = gm_parse_options(call, first, topics);
  const gm_array array = gm_array_of(call.in[0]);
  const size_t dim = options.dim_count > 0
                         ? (size_t)fmin(options.dims[0], 0x1p53) - 1
                         : gm_default_dim(array.size);
  gm_shape shape = {1, 1, 1};
  for (size_t k = 0; k < array.size.rank; k++)
    *(k < dim    ? &shape.stride
      : k == dim ? &shape.length
                 : &shape.count) *= array.size.extents[k];
  return (gm_along){session,
                    call,
                    options,
                    array,
                    dim,
                    shape,
                    gm_view_of(&array, shape),
                    gm_order_of(array.criteria, &options)};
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

/* Octave heeds no Ctrl-C while it clears an array. */
static mxArray *new_result(gm_size size, mxClassID class_id, bool complex) {
  mxArray *result = gm_new_result(size, class_id, complex);
  if (gm_size_count(size) > SLOW_TO_CLEAR)
    gm_poll_for_interrupt();
  return result;
}

gm_view gm_make_outputs(const gm_along *along, gm_size size, gm_shape shape) {
  const mxClassID class_id = along->array.class_id;
  const gm_kind kind = along->in.kind;
  mxArray **out = along->call.out;
  gm_require_room(size, gm_winner_bytes(along));
  out[0] =
      new_result(size, class_id == mxCHAR_CLASS ? mxDOUBLE_CLASS : class_id,
                 gm_is_complex(kind));
  if (along->call.outputs > 1)
    out[1] = new_result(size, mxDOUBLE_CLASS, false);
  if (gm_size_count(size) == 0)
    return (gm_view){0};
  gm_view view = gm_packed_view(mxGetData(out[0]), kind, GM_HOST, shape);
  view.indices = out[1] ? mxGetData(out[1]) : NULL;
  return view;
}

gm_view gm_make_rows(const gm_along *along, size_t length) {
  return gm_make_outputs(along, size_along(along, length),
                         gm_with_length(along->shape, length));
}

void gm_search_along(const gm_along *along, gm_task task) {
  mxArray **out = along->call.out;
  if (!task.out[0].data) {
    along->session->last = GM_CPU;
    return;
  }
  gm_search(along->session, &task, GM_HOST);
  if (along->array.class_id == mxCHAR_CLASS)
    gm_widen_characters(out[0]);
  out[0] = gm_narrowed(out[0]);
}
