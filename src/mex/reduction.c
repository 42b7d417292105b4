#include "mex/reduction.h"

#include "cpu/sparse.h"
#include "mex/errors.h"
#include "mex/expression.h"
#include "mex/run.h"
#include "mex/values.h"

static size_t wanted(gm_call call) {
  return gm_most((size_t)call.outputs, 1);
}

static bool holds_values(gm_field field) {
  return field == GM_VALUES || field == GM_OTHER_VALUES;
}

/* A reduced dimension becomes 1, unless it is 0. */
static gm_results make_results(gm_call call, const gm_field *fields,
                               const gm_expression *array) {
  const size_t rank = array->size.rank;
  size_t *extents = mxMalloc(rank * sizeof *extents);
  for (size_t dim = 0; dim < rank; dim++)
    extents[dim] = array->reduced[dim] ? array->size.extents[dim] > 0
                                       : array->size.extents[dim];

  const gm_kind kind = array->criteria.kind;
  gm_results results = {{NULL}, {0}};
  for (size_t k = 0; k < wanted(call); k++) {
    const gm_field field = fields[k];
    const bool values = holds_values(field);
    const bool complex = gm_is_complex(kind) && (values || field == GM_TOTALS);
    call.out[k] = gm_new_result((gm_size){rank, extents},
                                values && array->class_id != mxCHAR_CLASS
                                    ? array->class_id
                                    : mxDOUBLE_CLASS,
                                complex);
    results.field[field] = mxGetData(call.out[k]);
    results.bytes[field] =
        values ? gm_element_bytes(kind) : sizeof(double) << complex;
  }
  return results;
}

void gm_reduce(gm_session *session, gm_call call, const gm_field *fields,
               const gm_options *options) {
  const gm_expression array = gm_expression_of(call.in[0], options);
  const gm_results results = make_results(call, fields, &array);
  if (gm_size_count(array.size) == 0) {
    session->last = GM_CPU;
    return;
  }
  gm_run(session,
         &(gm_request){gm_order_of(array.criteria, options), array.source,
                       array.layout, options->linear, results},
         array.device);
  for (size_t k = 0; k < wanted(call); k++) {
    if (array.class_id == mxCHAR_CLASS && holds_values(fields[k]))
      gm_widen_characters(call.out[k]);
    call.out[k] = gm_narrowed(call.out[k]);
  }
}

void gm_reduce_sparse(gm_session *session, gm_call call, const gm_field *fields,
                      const gm_options *options) {
  const mxArray *matrix = call.in[0];
  const gm_size size = gm_size_of(matrix);
  if (gm_size_count(size) > (double)INT64_MAX)
    gm_raise(GM_OUT_OF_MEMORY, "A has too many elements for a linear index");
  const gm_expression array = {.class_id = mxGetClassID(matrix),
                               .criteria = gm_criteria_of(matrix),
                               .size = size,
                               .reduced = gm_reduced_dims(options, size)};
  const gm_shape shape =
      gm_layout_of(size.rank, size.extents, array.reduced, NULL).shape;
  session->last = GM_CPU;
  if (shape.length == 1 && call.outputs < 2) {
    call.out[0] = (mxArray *)matrix;
    return;
  }
  gm_require_room((gm_size){1, (size_t[]){gm_slices(shape)}},
                  sizeof(gm_sparse_slice));
  const gm_results results = make_results(call, fields, &array);
  gm_sparse_reduce(gm_order_of(array.criteria, options),
                   (gm_sparse){size.extents[0], size.extents[1],
                               mxGetJc(matrix), mxGetIr(matrix),
                               mxGetData(matrix)},
                   shape, mxCalloc(gm_slices(shape), sizeof(gm_sparse_slice)),
                   gm_side(&results, 0));
}
