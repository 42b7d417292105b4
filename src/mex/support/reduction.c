#include "mex/support/reduction.h"

#include <math.h>

#include "cpu/sparse.h"
#include "mex/support/excerpt.h"
#include "mex/support/outputs.h"
#include "mex/support/values.h"
#include "octave/errors.h"

static size_t wanted(gm_call call) {
  return gm_max((size_t)call.outputs, 1);
}

static bool holds_values(gm_field field) {
  return field == GM_VALUES || field == GM_OTHER_VALUES;
}

/* Each reduced dimension becomes 1, except that the lowest becomes 0 if any of
   them is empty. */
static gm_size reduced_size(const gm_reduced_array *array) {
  const gm_size size = array->array.size;
  const size_t rank = size.rank;
  size_t *extents = mxMalloc(rank * sizeof *extents);
  size_t *lowest = NULL;
  for (size_t dim = 0; dim < rank; dim++) {
    extents[dim] = array->reduced[dim] ? 1 : size.extents[dim];
    lowest = !lowest && array->reduced[dim] ? &extents[dim] : lowest;
    if (array->reduced[dim] && size.extents[dim] == 0)
      *lowest = 0;
  }
  return (gm_size){rank, extents};
}

static gm_array_type type_of_field(gm_field field, const gm_array *array) {
  const bool is_complex = gm_is_complex(array->criteria.element_type);
  return holds_values(field)
             ? (gm_array_type){array->type, is_complex}
             : (gm_array_type){GM_DOUBLE, is_complex && field == GM_TOTALS};
}

/* Makes the call's outputs, and views them as gm_results_of takes them. */
static void make_outputs(gm_session *session, gm_call call,
                         const gm_field *fields, const gm_reduced_array *whole,
                         gm_size size, bool keep, gm_view views[GM_MAX_VIEWS]) {
  gm_output_form form = {session, keep, whole->array.device, .size = size};
  if (gm_size_count(whole->array.size) > 0)
    form.shape = gm_result_shape(&whole->reduction.collapsed);
  gm_array_type types[GM_MAX_OUTPUTS] = {0};
  for (size_t k = 0; k < wanted(call); k++)
    types[k] = type_of_field(fields[k], &whole->array);
  gm_view made[GM_MAX_OUTPUTS];
  gm_new_outputs(&form, wanted(call), types, call.out, made);
  for (size_t k = 0; k < wanted(call); k++)
    if (fields[k] == GM_INDICES || fields[k] == GM_OTHER_INDICES)
      views[fields[k] / 2].indices = made[k].data;
    else
      views[fields[k] / 2] = made[k];
}

static void finish_outputs(gm_call call, const gm_field *fields,
                           const gm_array *array, bool keep) {
  for (size_t k = 0; k < wanted(call); k++)
    call.out[k] = gm_finish_output(
        call.out[k], type_of_field(fields[k], array).part_class, keep);
}

void gm_reduce_to(gm_session *session, gm_call call, const gm_field *fields,
                  const gm_options *options, gm_reduced_array array,
                  gm_size size) {
  gm_view outputs[GM_MAX_VIEWS] = {0};
  make_outputs(session, call, fields, &array, size, options->keep, outputs);
  if (gm_size_count(array.array.size) > 0) {
    array.reduction.linear = options->linear;
    gm_task task = gm_reduce_task(&array.reduction,
                                  gm_order_of(array.array.criteria, options),
                                  &array.in, outputs);
    task.expression = array.expression;
    gm_require(gm_run(session, &task, array.array.device));
  } else {
    session->last = GM_CPU;
  }
  finish_outputs(call, fields, &array.array, options->keep);
}

static void reduce_full(gm_session *session, gm_call call,
                        const gm_field *fields, const gm_options *options,
                        const mxArray *value) {
  const gm_reduced_array array = gm_reduced_array_of(session, value, options);
  gm_reduce_to(session, call, fields, options, array, reduced_size(&array));
}

static void reduce_sparse(gm_session *session, gm_call call,
                          const gm_field *fields, const gm_options *options) {
  const mxArray *value = call.in[0];
  const gm_size size = gm_size_of(value);
  if (gm_size_count(size) > (double)INT64_MAX &&
      (options->linear || options->all || options->dim_count > 1))
    gm_raise(GM_OUT_OF_MEMORY, "A has too many elements for a linear index");
  gm_reduced_array array = {{value, gm_class_of(mxGetClassID(value)),
                             gm_criteria_of(value), .size = size},
                            .reduced = gm_reduced_dims(options, size)};
  const gm_size results = reduced_size(&array);
  gm_require_room(results,
                  sizeof(gm_sparse_slice) + wanted(call) * sizeof(double));
  array.reduction.collapsed =
      gm_collapse(size.rank, size.extents, array.reduced, false);
  gm_view outputs[GM_MAX_VIEWS] = {0};
  make_outputs(session, call, fields, &array, results, false, outputs);
  const gm_sparse matrix = {{size.extents[0], size.extents[1]},
                            mxGetJc(value),
                            mxGetIr(value),
                            mxGetData(value),
                            {array.reduced[0], array.reduced[1]},
                            options->linear};
  gm_sparse_reduce(
      gm_order_of(array.array.criteria, options), &matrix,
      mxMalloc(gm_size_elements(results) * sizeof(gm_sparse_slice)),
      gm_results_of(outputs));
  session->last = GM_CPU;
  finish_outputs(call, fields, &array.array, options->keep);
}

static void reduce_range(gm_session *session, gm_call call,
                         const gm_field *fields, gm_options options) {
  const gm_excerpt candidates = gm_candidates_of(call.in[0], 1);
  gm_session on_host = gm_without_device(session);
  const bool keep = options.keep;
  options.keep = false;
  reduce_full(&on_host, call, fields, &options, candidates.array);
  session->last = GM_CPU;
  const double *x = mxGetData(gm_expanded(candidates.array));
  const double mean =
      x[0] / 2 + x[mxGetNumberOfElements(candidates.array) - 1] / 2;
  for (size_t k = 0; k < wanted(call); k++)
    if (fields[k] == GM_TOTALS)
      call.out[k] = mxCreateDoubleScalar(
          isnan(mean) && !options.include_nan
              ? 0
              : mean * (double)mxGetNumberOfElements(call.in[0]));
    else if (!holds_values(fields[k]))
      gm_restore_indices(candidates, call.out[k]);
  if (keep)
    gm_keep_outputs(call);
}

/* Whether a sparse matrix or a range is its own result, as it is if each slice
   is one element. */
static bool is_own_result(gm_call call, const gm_field *fields,
                          const gm_options *options) {
  const mxArray *value = call.in[0];
  const gm_size size = gm_size_of(value);
  const bool *reduced = gm_reduced_dims(options, size);
  const bool wants_full = mxIsSparse(value) && fields[1] == GM_OTHER_VALUES;
  return !options->keep && holds_values(fields[wanted(call) - 1]) &&
         (!reduced[0] || size.extents[0] == 1) && !reduced[1] && !wants_full;
}

void gm_reduce(gm_session *session, gm_call call, const gm_field *fields,
               const gm_options *options) {
  const mxArray *value = call.in[0];
  const bool range = !gm_is_fusing(options) && gm_is_long_range(value, 1);
  const bool sparse =
      mxIsSparse(value) && !mxIsEmpty(value) && !gm_is_fusing(options);
  if ((sparse || range) && is_own_result(call, fields, options)) {
    session->last = GM_CPU;
    for (size_t k = 0; k < wanted(call); k++)
      call.out[k] = (mxArray *)value;
  } else if (sparse) {
    reduce_sparse(session, call, fields, options);
  } else if (range && gm_reduced_dims(options, gm_size_of(value))[1]) {
    reduce_range(session, call, fields, *options);
  } else {
    reduce_full(session, call, fields, options, value);
  }
}
