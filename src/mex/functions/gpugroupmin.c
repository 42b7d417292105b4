/* gpugroupmin and gpugroupmax. */

#include <float.h>
#include <math.h>

#include "base/system.h"
#include "graph/views.h"
#include "mex/functions/functions.h"
#include "mex/support/along.h"
#include "mex/support/fill.h"
#include "mex/support/outputs.h"
#include "mex/support/reduction.h"
#include "mex/support/values.h"
#include "octave/bridge.h"
#include "octave/errors.h"
#include "ops/groups/groups.h"

/* Finds two fields of a reduction of all the elements.  An array that is on the
   host is searched there, since this one pass is not worth an upload. */
static void reduce_all(const gm_session *session, gm_node *x, bool largest,
                       gm_field second, double found[2]) {
  const gm_field fields[] = {GM_VALUES, second};
  gm_session in_place = gm_without_device(session);
  const gm_options options = {.largest = largest, .all = true};
  mxArray *out[2];
  gm_reduce_to(&in_place, (gm_call){.outputs = 2, .out = out}, fields, &options,
               gm_ready_to_reduce(&in_place, gm_array_of_node(x), &options),
               (gm_size){2, (size_t[]){1, 1}});
  for (size_t k = 0; k < 2; k++)
    found[k] = mxGetScalar(out[k]);
}

static _Noreturn void refuse_label(gm_session *session, gm_node *labels,
                                   size_t position, double count) {
  gm_node *element = NULL;
  gm_require(
      gm_index(session, labels,
               &(gm_subscript){labels->elements, 1, position - 1, .stride = 1},
               1, (gm_size){2, (size_t[]){1, 1}}, &element));
  const double label = gm_number(gm_values_of(gm_hold(element)));
  if (gm_is_whole(label, 0) && isfinite(label))
    gm_raise(GM_INVALID_RANGE,
             "the label at position %zu is %.17g, but \"Count\" is %.17g",
             position, label, count);
  gm_raise(GM_INVALID_RANGE,
           "the label at position %zu is %.17g; labels are whole numbers from "
           "1, or 0 or NaN for none",
           position, label);
}

/* Returns the largest label, and validates the labels in the same pass by
   mapping each bad one to Inf.  For integers that are all valid, their bounds
   are proof enough, and are faster to find. */
static double largest_label(gm_session *session, gm_node *labels,
                            double max_label) {
  if (gm_size_count(labels->size) == 0)
    return 0;
  double found[2];
  if (labels->type > GM_SINGLE) {
    reduce_all(session, labels, false, GM_OTHER_VALUES, found);
    if (found[0] >= 0 && found[1] <= max_label)
      return found[1];
  }
  gm_node *x = gm_unary(session, GM_OP_DOUBLE, labels);
  gm_node *bad = gm_binary(session, GM_OP_LT, x, gm_constant(0));
  if (max_label < INFINITY)
    bad = gm_binary(session, GM_OP_OR, bad,
                    gm_binary(session, GM_OP_GT, x, gm_constant(max_label)));
  if (labels->type <= GM_SINGLE)
    bad = gm_binary(
        session, GM_OP_OR, bad,
        gm_binary(session, GM_OP_GT, x, gm_unary(session, GM_OP_FLOOR, x)));
  reduce_all(session,
             gm_operate(session, GM_OP_MERGE,
                        (gm_node *[]){bad, gm_constant(INFINITY), x}),
             true, GM_INDICES, found);
  if (found[0] == INFINITY)
    refuse_label(session, labels, (size_t)found[1], max_label);
  return fmax(found[0], 0);
}

static gm_node *labels_of(gm_session *session, const mxArray *given) {
  gm_node *labels = gm_node_of(session, given);
  if (labels->complexity != GM_REAL)
    gm_raise(GM_WRONG_TYPE, "GROUPS must be real, not complex");
  return labels->type >= GM_CHAR ? gm_unary(session, GM_OP_DOUBLE, labels)
                                 : labels;
}

static double count_groups(gm_session *session, gm_node *labels,
                           const mxArray *given) {
  if (!given)
    return largest_label(session, labels, INFINITY);
  const double count = gm_number(given);
  if (!gm_is_whole(count, 0) || count > DBL_MAX)
    gm_raise(GM_INVALID_OPTION,
             "\"Count\" must be followed by a whole number from 0");
  largest_label(session, labels, count);
  return count;
}

static bool labels_each_element(gm_size array, gm_size labels) {
  return !gm_is_vector(array) && gm_is_same_size(array, labels);
}

static void check_length(gm_size array, gm_size labels, size_t dim) {
  const size_t axis = gm_extent(array, dim);
  const size_t count = gm_size_elements(labels);
  if (count != axis ||
      (count > 0 && labels.extents[gm_default_dim(labels)] != count))
    gm_raise(
        GM_NONCONFORMANT,
        "A is %s and GROUPS is %s; give a vector of %zu labels for dimension "
        "%zu, another DIM, or with no DIM a label for each element",
        gm_size_text(array), gm_size_text(labels), axis, dim + 1);
}

static void require_room(const gm_along *along, double count) {
  const double results = count * (double)gm_slices(along->shape);
  if (count > 0x1p53 ||
      (!along->options.keep &&
       !gm_has_room(results * (double)gm_winner_bytes(along))))
    gm_raise(GM_OUT_OF_MEMORY,
             "there is no room for %.17g groups; the third output of unique "
             "numbers any labels from 1",
             count);
}

void gm_gpugroupmin(gm_session *session, gm_call call) {
  gm_check_counts(call, 2, "an array and its groups are", 2);
  const gm_options options = gm_parse_options(
      call, 2,
      GM_TAKES(GM_NANFLAG) | GM_TAKES(GM_GROUP_COUNT) | GM_TAKES(GM_FILL));
  gm_array array = gm_fillable_array_of(session, call.in[0]);
  gm_node *labels = labels_of(session, call.in[1]);
  const gm_int128 fill = gm_fill_for(&array, options.value[GM_FILL], "Fill");
  const size_t column[] = {gm_size_elements(array.size), 1};
  size_t dim = 0;
  if (options.dim_count == 0 && labels_each_element(array.size, labels->size)) {
    array.size = (gm_size){2, column};
  } else {
    dim = gm_chosen_dim(&options, array.size);
    check_length(array.size, labels->size, dim);
  }
  const double count =
      count_groups(session, labels, options.value[GM_GROUP_COUNT]);

  /* A task cannot have an empty input.  Substitute one row that is in no group,
     which gives the same results. */
  if (gm_extent(array.size, dim) == 0 && count > 0) {
    array = gm_array_of(
        session, gm_new_zeros((gm_array_type){array.type,
                                              gm_is_complex(
                                                  array.criteria.element_type)},
                              gm_resized(array.size, dim, 1)));
    labels = gm_node_of(session, gm_new_zeros((gm_array_type){GM_DOUBLE, false},
                                              (gm_size){2, (size_t[]){1, 1}}));
  }
  gm_array label_array = gm_array_of_node(labels);
  gm_plan_pair(session, &array, &label_array);
  gm_along along = gm_along_as(session, call, options, array, dim,
                               gm_shape_along(array.size, dim));
  require_room(&along, count);

  /* A task can have only one lazy input, so the labels are materialized if the
     array is lazy. */
  gm_view label_view;
  const gm_compiled *of_labels = gm_view_in_shape(
      session, &label_array, (gm_shape){1, along.shape.axis, 1},
      along.expression, &label_view);
  const gm_class label_type = labels->type == GM_LOGICAL ? GM_U8 : labels->type;
  const gm_view out = gm_make_rows(&along, (size_t)count);
  gm_task task =
      gm_groups_task(&label_type, along.order, &along.in, &label_view, &out);
  task.fill = fill;
  if (of_labels) {
    along.expression = of_labels;
    task.lazy_input = 1;
  }
  gm_search_along(&along, task);
}
