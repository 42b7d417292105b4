#include "graph/find.h"

#include <math.h>

#include "graph/checks.h"
#include "graph/inference.h"
#include "graph/materialize.h"
#include "graph/output.h"
#include "graph/scheduler.h"
#include "graph/search.h"
#include "graph/sums.h"
#include "graph/views.h"
#include "ops/top_k/top_k.h"

/* The memory that a device needs to sort each index. */
enum { SORTING_BYTES = 64 };

/* Equal elements keep their order in a top-k, so the true elements of a mask
   come out by ascending index. */
static gm_status first_true(gm_session *session, gm_node *mask, size_t count,
                            unsigned device, gm_node **indices) {
  GM_CLOSED_INPUT input = {0};
  GM_TRY(gm_input_in_shape(session, mask, device,
                           (gm_shape){1, mask->elements, 1}, false, &input));
  GM_CLOSED_OUTPUTS outputs = {0};
  for (size_t k = 0; k < 2; k++)
    GM_TRY(gm_add_output(session,
                         (gm_array_type){k ? GM_DOUBLE : GM_LOGICAL, false},
                         (gm_size){2, (size_t[]){count, 1}},
                         (gm_shape){1, count, 1}, device, &outputs));
  GM_TRY(gm_use_as_indices(&outputs));
  gm_task task =
      gm_top_k_task(gm_order_for((gm_criteria){GM_INT8, .largest = true}),
                    &input.view, &outputs.view[0]);
  task.expression = input.expression;
  GM_TRY(gm_run(session, &task, device));
  *indices = gm_retain(outputs.node[1]);
  return GM_OK;
}

/* Octave is faster on a mask that the host has, and for more indices than one
   tile can sort. */
gm_status gm_find(gm_session *session, gm_node *mask, double limit,
                  gm_node **indices) {
  const bool fits = gm_fits(session, mask);
  if (fits)
    GM_TRY(gm_make_contiguous(session, mask));
  unsigned device;
  GM_TRY(gm_plan_search(session, &mask, 1, &device));
  if (fits && (gm_has_host_copy(mask) || device == GM_HOST))
    return GM_UNSUPPORTED;
  double count;
  GM_TRY(gm_count_nonzero(session, mask, &count));
  count = fmin(count, limit);
  if (count == 0 ||
      count * SORTING_BYTES > (double)session->runtime.settings.memory)
    return GM_UNSUPPORTED;
  return first_true(session, mask, (size_t)count, device, indices);
}

/* An index is valid if clamping and rounding leave it as it is. */
static gm_status has_invalid(gm_session *session, gm_node *list, size_t extent,
                             bool *found) {
  GM_OWNED_NODE *raised = NULL;
  GM_OWNED_NODE *clamped = NULL;
  GM_OWNED_NODE *whole = NULL;
  GM_OWNED_NODE *is_invalid = NULL;
  GM_TRY(gm_new_with_number(GM_OP_MAX, list, 1, &raised));
  GM_TRY(gm_new_with_number(GM_OP_MIN, raised, (double)extent, &clamped));
  GM_TRY(gm_new_unary(GM_OP_FLOOR, clamped, &whole));
  GM_TRY(gm_new_binary(GM_OP_NE, whole, list, &is_invalid));
  return gm_has_true(session, is_invalid, found);
}

static gm_status new_indices(gm_session *session, gm_node *subscript,
                             size_t extent, gm_node **indices) {
  if (subscript->type == GM_LOGICAL)
    return subscript->elements > extent
               ? GM_UNSUPPORTED
               : gm_find(session, subscript, INFINITY, indices);
  GM_TRY(gm_resolve_complexity(session, subscript));
  GM_TRY(gm_new_converted(subscript, GM_DOUBLE, indices));
  bool is_invalid = subscript->complexity != GM_REAL;
  if (!is_invalid)
    GM_TRY(has_invalid(session, *indices, extent, &is_invalid));
  return is_invalid ? GM_UNSUPPORTED : GM_OK;
}

/* A list that is too large to store stays lazy, unless it is pinned: the array
   that it indexes may be pinned to another backend. */
gm_status gm_subscript_list(gm_session *session, gm_node *subscript,
                            size_t extent, gm_node **list) {
  GM_OWNED_NODE *indices = NULL;
  GM_OWNED_NODE *from_zero = NULL;
  GM_OWNED_NODE *row = NULL;
  GM_TRY(new_indices(session, subscript, extent, &indices));
  GM_TRY(gm_new_with_number(GM_OP_MINUS, indices, 1, &from_zero));
  GM_TRY(gm_reshape(from_zero, (gm_size){2, (size_t[]){1, indices->elements}},
                    &row));
  if (gm_fits(session, row) || row->pin != GM_ANY_DEVICE)
    GM_TRY(gm_materialize(session, row));
  *list = gm_retain(row);
  return GM_OK;
}
