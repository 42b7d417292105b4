/* gpuknnsearch. */

#include <math.h>

#include "mex/functions/functions.h"
#include "mex/support/errors.h"
#include "mex/support/operate.h"
#include "mex/support/pairs.h"
#include "mex/support/values.h"

enum { POINTS, QUERIES };
static const char *const names[] = {"X", "Q"};

static void check_sizes(gm_lazy *const operands[2]) {
  for (size_t k = 0; k < 2; k++)
    if (operands[k]->size.rank > 2)
      gm_raise(GM_NONCONFORMANT,
               "%s must be a matrix with a point in each row, not %s", names[k],
               gm_size_text(operands[k]->size));
  const size_t columns[] = {operands[POINTS]->size.extents[1],
                            operands[QUERIES]->size.extents[1]};
  if (columns[POINTS] != columns[QUERIES])
    gm_raise(GM_NONCONFORMANT,
             "X has %zu columns and Q has %zu; each row is a point",
             columns[POINTS], columns[QUERIES]);
}

/* Points with no coordinates all coincide, as if each had a single 0. */
static gm_lazy *coordinates_of(gm_session *session, gm_lazy *given,
                               gm_class type) {
  if (given->size.extents[1] == 0)
    return gm_lazy_of(
        gm_new_octave_array((gm_size){2, (size_t[]){given->size.extents[0], 1}},
                            gm_class_id(type), false));
  return given->expression.result.type == type
             ? given
             : gm_unary(session, type == GM_SINGLE ? "single" : "double",
                        given);
}

static void take_roots(const gm_view *squares) {
  const size_t count = gm_stored_elements(squares);
  if (squares->kind == GM_REAL32)
    for (float *x = squares->data, *end = x + count; x < end; x++)
      *x = sqrtf(*x);
  else
    for (double *x = squares->data, *end = x + count; x < end; x++)
      *x = sqrt(*x);
}

/* The search ranks by distances, so it needs room for them even if they are not
   wanted. */
static gm_view make_outputs(const gm_output_form *form, gm_call call,
                            gm_class type) {
  gm_view indices;
  gm_view out;
  gm_require_room(form->size,
                  form->keep ? 0 : sizeof(double) + gm_class_bytes(type));
  call.out[0] = gm_new_output(form, mxDOUBLE_CLASS, false, &indices);
  if (call.outputs > 1 || form->keep || !indices.data) {
    call.out[1] = gm_new_output(form, gm_class_id(type), false, &out);
  } else {
    out = gm_packed_view(
        mxMalloc(gm_elements(form->shape) * gm_class_bytes(type)),
        gm_criteria_of_class(type, false).kind, GM_HOST, form->shape);
  }
  out.indices = indices.data;
  return out;
}

void gm_gpuknnsearch(gm_session *session, gm_call call) {
  gm_lazy *operands[2];
  const gm_options options =
      gm_read_pair(call, names,
                   GM_TAKES(GM_NEIGHBOURS) | GM_TAKES(GM_DISTANCE) |
                       GM_TAKES(GM_TREE_METHOD) | GM_TAKES(GM_BUCKET_SIZE),
                   operands);
  check_sizes(operands);
  const gm_class type =
      operands[POINTS]->expression.result.type == GM_SINGLE ||
              operands[QUERIES]->expression.result.type == GM_SINGLE
          ? GM_SINGLE
          : GM_DOUBLE;
  const size_t extents[] = {
      operands[QUERIES]->size.extents[0],
      (size_t)fmin(fmax(options.neighbours, 1),
                   (double)operands[POINTS]->size.extents[0])};
  const bool is_empty = extents[0] == 0 || extents[1] == 0;

  gm_pair pair = {0};
  if (!is_empty) {
    for (size_t k = 0; k < 2; k++)
      operands[k] = coordinates_of(session, operands[k], type);
    pair = gm_view_pair(session, operands);
  }
  const gm_output_form form = {session,
                               options.keep,
                               pair.card,
                               {2, extents},
                               {extents[0], extents[1], 1}};
  const gm_view out = make_outputs(&form, call, type);
  session->last = GM_CPU;
  if (!is_empty) {
    gm_task task = gm_nearest_task(&options.metric, &pair.view[POINTS],
                                   &pair.view[QUERIES], &out);
    task.expression = pair.expression;
    task.unformed = pair.unformed;
    gm_search(session, &task, GM_HOST);
  }

  const bool needs_roots = !is_empty && call.outputs > 1 &&
                           options.metric == GM_SQUARES && !options.squared;
  if (needs_roots && options.keep) {
    gm_lazy *squares = gm_lazy_of(call.out[1]);
    call.out[1] =
        gm_new_gpudata(gm_unary(session, "sqrt", squares), call.out[1]);
  } else if (needs_roots) {
    take_roots(&out);
  }
  for (size_t k = 0; k < 2 && call.out[k]; k++)
    call.out[k] = gm_finish_output(session, call.out[k], false, options.keep);
}
