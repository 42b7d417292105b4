/* gpuknnsearch. */

#include <math.h>

#include "mex/functions/functions.h"
#include "mex/support/outputs.h"
#include "mex/support/pairs.h"
#include "mex/support/values.h"
#include "octave/bridge.h"
#include "octave/errors.h"

enum { POINTS, QUERIES };
static const char *const names[] = {"X", "Q"};

static void check_sizes(gm_node *const operands[2]) {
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
static gm_node *coordinates_of(gm_session *session, gm_node *given,
                               gm_class type) {
  if (given->size.extents[1] == 0)
    return gm_node_of(
        session,
        gm_new_zeros((gm_array_type){type, false},
                     (gm_size){2, (size_t[]){given->size.extents[0], 1}}));
  return given->type == type ? given
                             : gm_unary(session, (gm_operator)type, given);
}

static void take_roots(const gm_view *squares) {
  const size_t count = gm_stored_elements(squares);
  if (squares->element_type == GM_REAL32)
    for (float *x = squares->data, *end = x + count; x < end; x++)
      *x = sqrtf(*x);
  else
    for (double *x = squares->data, *end = x + count; x < end; x++)
      *x = sqrt(*x);
}

/* The search ranks by distance, so the distances are allocated even if the
   caller does not ask for them. */
static gm_view make_outputs(const gm_output_form *form, gm_call call,
                            gm_class type) {
  gm_require_room(form->size,
                  form->keep ? 0 : sizeof(double) + gm_class_bytes(type));
  gm_view views[2];
  gm_new_outputs(form, 2, (gm_array_type[]){{GM_DOUBLE, false}, {type, false}},
                 call.out, views);
  views[1].indices = views[0].data;
  return views[1];
}

void gm_gpuknnsearch(gm_session *session, gm_call call) {
  gm_node *operands[2];
  const gm_options options =
      gm_read_pair(session, call, names,
                   GM_TAKES(GM_NEIGHBOURS) | GM_TAKES(GM_DISTANCE) |
                       GM_TAKES(GM_TREE_METHOD) | GM_TAKES(GM_BUCKET_SIZE),
                   operands);
  check_sizes(operands);
  const gm_class type = operands[POINTS]->type == GM_SINGLE ||
                                operands[QUERIES]->type == GM_SINGLE
                            ? GM_SINGLE
                            : GM_DOUBLE;
  const size_t extents[] = {
      operands[QUERIES]->size.extents[0],
      (size_t)fmin(fmax(options.neighbours, 1),
                   (double)operands[POINTS]->size.extents[0])};
  const bool is_empty = extents[0] == 0 || extents[1] == 0;

  gm_pair pair = {.device = GM_HOST};
  if (!is_empty) {
    for (size_t k = 0; k < 2; k++)
      operands[k] = coordinates_of(session, operands[k], type);
    pair = gm_view_pair(session, operands);
  }
  const gm_output_form form = {session,
                               options.keep,
                               pair.device,
                               {2, extents},
                               {extents[0], extents[1], 1}};
  const gm_view out = make_outputs(&form, call, type);
  session->last = GM_CPU;
  if (!is_empty) {
    gm_task task = gm_nearest_task(&options.metric, &pair.view[POINTS],
                                   &pair.view[QUERIES], &out);
    task.expression = pair.expression;
    task.lazy_input = pair.lazy_input;
    gm_require(gm_run(session, &task, pair.device));
  }

  const bool needs_roots = !is_empty && call.outputs > 1 &&
                           options.metric == GM_SQUARES && !options.squared;
  if (needs_roots && out.device != GM_HOST) {
    gm_node *squares = gm_node_of(session, call.out[1]);
    squares->facts |= GM_NONE_NEGATIVE;
    call.out[1] = gm_wrap_node(gm_unary(session, GM_OP_SQRT, squares));
  } else if (needs_roots) {
    take_roots(&out);
  }
  if (options.keep)
    gm_keep_outputs(call);
}
