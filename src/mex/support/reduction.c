#include "mex/support/reduction.h"

#include "cpu/sparse.h"
#include "mex/support/errors.h"
#include "mex/support/fused.h"
#include "mex/support/values.h"

static size_t wanted(gm_call call) {
  return gm_most((size_t)call.outputs, 1);
}

static bool holds_values(gm_field field) {
  return field == GM_VALUES || field == GM_OTHER_VALUES;
}

/* A reduced dimension becomes 1, unless it is 0. */
static gm_size reduced_size(const gm_reduced_array *array) {
  const size_t rank = array->size.rank;
  size_t *extents = mxMalloc(rank * sizeof *extents);
  for (size_t dim = 0; dim < rank; dim++)
    extents[dim] = array->reduced[dim] ? array->size.extents[dim] > 0
                                       : array->size.extents[dim];
  return (gm_size){rank, extents};
}

/* Makes the call's outputs, and views them as gm_results_of takes them. */
static void make_outputs(gm_session *session, gm_call call,
                         const gm_field *fields, const gm_reduced_array *array,
                         gm_size size, bool keep, gm_view views[GM_MAX_VIEWS]) {
  const gm_kind kind = array->criteria.kind;
  gm_output_form form = {session,
                         keep && gm_keeps_directly(array->class_id, kind),
                         array->card, .size = size};
  if (gm_size_count(array->size) > 0)
    form.shape = gm_result_shape(&array->reduction.folding);

  for (size_t k = 0; k < wanted(call); k++) {
    const gm_field field = fields[k];
    const bool values = holds_values(field);
    gm_view view;
    call.out[k] = gm_new_output(
        &form,
        values && array->class_id != mxCHAR_CLASS ? array->class_id
                                                  : mxDOUBLE_CLASS,
        gm_is_complex(kind) && (values || field == GM_TOTALS), &view);
    view.kind = values ? kind : view.kind;
    if (field == GM_INDICES || field == GM_OTHER_INDICES)
      views[field / 2].indices = view.data;
    else
      views[field / 2] = view;
  }
}

void gm_reduce_to(gm_session *session, gm_call call, const gm_field *fields,
                  const gm_options *options, gm_reduced_array array,
                  gm_size size) {
  gm_view outputs[GM_MAX_VIEWS] = {0};
  make_outputs(session, call, fields, &array, size, options->keep, outputs);
  if (gm_size_count(array.size) > 0) {
    array.reduction.linear = options->linear;
    gm_task task =
        gm_reduce_task(&array.reduction, gm_order_of(array.criteria, options),
                       &array.in, outputs);
    task.expression = array.expression;
    gm_search(session, &task, array.card);
  } else {
    session->last = GM_CPU;
  }
  for (size_t k = 0; k < wanted(call); k++)
    call.out[k] = gm_finish_output(session, call.out[k],
                                   array.class_id == mxCHAR_CLASS &&
                                       holds_values(fields[k]),
                                   options->keep);
}

void gm_reduce(gm_session *session, gm_call call, const gm_field *fields,
               const gm_options *options) {
  const gm_reduced_array array =
      gm_reduced_array_of(session, call.in[0], options);
  gm_reduce_to(session, call, fields, options, array, reduced_size(&array));
}

void gm_reduce_sparse(gm_session *session, gm_call call, const gm_field *fields,
                      const gm_options *options) {
  const mxArray *matrix = call.in[0];
  const gm_size size = gm_size_of(matrix);
  if (gm_size_count(size) > (double)INT64_MAX)
    gm_raise(GM_OUT_OF_MEMORY, "A has too many elements for a linear index");
  gm_reduced_array array = {.class_id = mxGetClassID(matrix),
                            .criteria = gm_criteria_of(matrix),
                            .size = size,
                            .reduced = gm_reduced_dims(options, size)};
  array.reduction.folding =
      gm_fold(size.rank, size.extents, array.reduced, false);
  const gm_shape shape = array.reduction.folding.shape;
  session->last = GM_CPU;
  if (shape.length == 1 && call.outputs < 2) {
    call.out[0] = (mxArray *)matrix;
    return;
  }
  gm_require_room((gm_size){1, (size_t[]){gm_slices(shape)}},
                  sizeof(gm_sparse_slice));
  gm_view outputs[GM_MAX_VIEWS] = {0};
  make_outputs(session, call, fields, &array, reduced_size(&array), false,
               outputs);
  gm_sparse_reduce(gm_order_of(array.criteria, options),
                   (gm_sparse){size.extents[0], size.extents[1],
                               mxGetJc(matrix), mxGetIr(matrix),
                               mxGetData(matrix)},
                   shape, mxCalloc(gm_slices(shape), sizeof(gm_sparse_slice)),
                   (gm_winners){outputs[0].data, outputs[0].indices});
}
