#include "graph/sums.h"

#include <math.h>

#include "graph/checks.h"
#include "graph/elementwise.h"
#include "graph/inference.h"
#include "graph/materialize.h"
#include "graph/output.h"
#include "graph/scheduler.h"
#include "graph/search.h"
#include "graph/views.h"

enum {
  /* With fewer slices than this, Octave adds faster than the backends. */
  FEW_SLICES = 4,
  /* With fewer than this, adding in order leaves much of a backend idle. */
  MANY_HOST_SLICES = 128,
  MANY_DEVICE_SLICES = 1 << 16,
  /* A slice of a running sum is one launch, in which each row waits for the one
     before.  A longer one would take over 100 ms in double on a GeForce. */
  MAX_RUNNING_ROWS = 1 << 21,
};

static bool is_stored(gm_node *node) {
  size_t offset;
  return gm_contiguous_source(node, &offset);
}

/* Folds do not nest, and one over a matrix product would need all its
   panels. */
static gm_status can_fold(gm_node *node, gm_shape slices, bool *can) {
  bool is_nested = false;
  *can = gm_should_fold(slices, is_stored(node));
  if (*can)
    GM_TRY(gm_depends_on(node, GM_FOLD, &is_nested));
  if (*can && !is_nested)
    GM_TRY(gm_depends_on(node, GM_MATMUL, &is_nested));
  *can &= !is_nested;
  return GM_OK;
}

static gm_status new_fold(gm_session *session, gm_accumulation kind,
                          gm_node *node, size_t dim, gm_node **result) {
  GM_FREED_ARENA room = {0};
  gm_size size;
  GM_TRY(gm_reduced_size(node->size, dim, &room, &size));
  GM_OWNED_NODE *fold = NULL;
  GM_TRY(gm_new_fold(kind == GM_SUM ? GM_DO_SUM : GM_DO_PRODUCT, node,
                     gm_shape_along(node->size, dim), size, &fold));
  GM_TRY(gm_schedule_new(session, fold));
  *result = gm_retain(fold);
  return GM_OK;
}

static gm_status accumulate_now(gm_session *session, gm_accumulation kind,
                                gm_node *node, size_t dim, gm_node **result) {
  unsigned device;
  GM_TRY(gm_plan_search(session, &node, 1, &device));
  gm_shape shape = gm_shape_along(node->size, dim);
  if (kind == GM_RUNNING_SUM && device != GM_HOST &&
      shape.axis > MAX_RUNNING_ROWS)
    return GM_UNSUPPORTED;
  GM_CLOSED_INPUT input = {0};
  GM_TRY(gm_input_in_shape(session, node, device, shape, false, &input));
  GM_FREED_ARENA room = {0};
  gm_size size = node->size;
  if (kind != GM_RUNNING_SUM) {
    GM_TRY(gm_reduced_size(node->size, dim, &room, &size));
    shape.axis = 1;
  }
  GM_CLOSED_OUTPUTS output = {0};
  GM_TRY(
      gm_add_output(session, gm_type_of(node), size, shape, device, &output));
  gm_task task = gm_accumulate_task(&kind, &input.view, &output.view[0]);
  task.expression = input.expression;
  const gm_status status = gm_run(session, &task, device);
  GM_TRY(status == GM_UNSTREAMABLE ? GM_UNSUPPORTED : status);
  output.node[0]->facts |= node->facts & GM_NONE_NEGATIVE;
  *result = gm_retain(output.node[0]);
  return GM_OK;
}

/* The largest element, the smallest and the total of each slice. */
enum { LARGEST, SMALLEST, TOTAL };
typedef struct {
  gm_node *of[GM_MAX_VIEWS];
} statistics;

static void release_statistics(statistics *found) {
  for (size_t k = 0; k < GM_MAX_VIEWS; k++)
    gm_release(found->of[k]);
}
#define RELEASED_STATISTICS                                                    \
  __attribute__((cleanup(release_statistics))) statistics

/* The kernels fuse an expression into a reduction only if it is single or
   double. */
static gm_status find_statistics(gm_session *session, gm_node *node, size_t dim,
                                 statistics *found) {
  const bool converts = node->type > GM_SINGLE && !is_stored(node);
  GM_OWNED_NODE *numbers = NULL;
  GM_TRY(gm_new_converted(node, converts ? GM_DOUBLE : node->type, &numbers));
  gm_criteria criteria = gm_criteria_of_class(numbers->type, false);
  criteria.largest = criteria.include_nan = true;
  return gm_reduce_along(session, numbers, dim, criteria, GM_BOUNDS_AND_TOTALS,
                         found->of);
}

static gm_status new_totals(gm_session *session, gm_node *node, size_t dim,
                            gm_class type, gm_node **result) {
  RELEASED_STATISTICS found = {0};
  GM_TRY(find_statistics(session, node, dim, &found));
  gm_node *totals = found.of[TOTAL];
  totals->facts |= node->facts & GM_NONE_NEGATIVE;
  return gm_new_converted(totals, type, result);
}

static gm_status lacks_slices(gm_session *session, gm_node *node,
                              gm_shape shape, bool *lacks) {
  unsigned device;
  GM_TRY(gm_place(session, &node, 1, false, &device));
  *lacks = gm_slices(shape) <
           (device == GM_HOST ? MANY_HOST_SLICES : MANY_DEVICE_SLICES);
  return GM_OK;
}

/* Whole numbers add exactly in double, so their order does not matter. */
static bool adds_exactly(const gm_node *node, gm_class type, size_t terms) {
  return node->type > GM_SINGLE && type == GM_DOUBLE &&
         ldexp((double)terms, 8 * (int)gm_class_bytes(node->type)) <= 0x1p53;
}

static gm_status accumulate(gm_session *session, gm_accumulation kind,
                            gm_node *node, gm_class type, size_t dim,
                            bool in_any_order, gm_node **result) {
  GM_TRY(gm_resolve_complexity(session, node));
  const bool is_real = node->complexity == GM_REAL;
  if (node->type > GM_LOGICAL || (!is_real && kind != GM_SUM))
    return GM_UNSUPPORTED;
  GM_OWNED_NODE *terms = NULL;
  GM_TRY(gm_new_converted(node, type, &terms));
  const gm_shape shape = gm_shape_along(node->size, dim);
  bool folds = false;
  if (kind != GM_RUNNING_SUM)
    GM_TRY(can_fold(terms, shape, &folds));
  if (folds)
    return new_fold(session, kind, terms, dim, result);
  if (!is_real)
    return GM_UNSUPPORTED;
  bool splits_slices = false;
  if (in_any_order)
    GM_TRY(lacks_slices(session, node, shape, &splits_slices));
  if (splits_slices)
    return new_totals(session, node, dim, type, result);
  if (gm_slices(shape) < FEW_SLICES &&
      (kind == GM_RUNNING_SUM || gm_fits(session, node)))
    return GM_UNSUPPORTED;
  return accumulate_now(session, kind, terms, dim, result);
}

gm_status gm_accumulate_along(gm_session *session, gm_accumulation kind,
                              gm_node *node, gm_class type, size_t dim,
                              gm_node **result) {
  return accumulate(session, kind, node, type, dim,
                    kind == GM_SUM &&
                        adds_exactly(node, type, gm_extent(node->size, dim)),
                    result);
}

gm_status gm_sum_in_any_order(gm_session *session, gm_node *node, size_t dim,
                              gm_node **result) {
  return accumulate(session, GM_SUM, node, node->type, dim, true, result);
}

static gm_status new_square_of(gm_operator part, gm_node *node,
                               gm_node **square) {
  GM_OWNED_NODE *real = NULL;
  GM_TRY(gm_new_unary(part, node, &real));
  return gm_new_unary(GM_OP_SQUARE, real, square);
}

gm_status gm_squared_moduli(gm_session *session, gm_node *node,
                            gm_node **result) {
  GM_TRY(gm_resolve_complexity(session, node));
  if (node->complexity == GM_REAL)
    return gm_new_unary(GM_OP_SQUARE, node, result);
  GM_OWNED_NODE *re = NULL;
  GM_OWNED_NODE *im = NULL;
  GM_TRY(new_square_of(GM_OP_REAL, node, &re));
  GM_TRY(new_square_of(GM_OP_IMAG, node, &im));
  return gm_new_binary(GM_OP_PLUS, re, im, result);
}

/* `which` is the number of one of the statistics, which must be a double. */
static gm_status statistic_of_all(gm_session *session, gm_node *node,
                                  size_t which, double *value) {
  GM_OWNED_NODE *column = NULL;
  GM_TRY(
      gm_reshape(node, (gm_size){2, (size_t[]){node->elements, 1}}, &column));
  RELEASED_STATISTICS found = {0};
  GM_TRY(find_statistics(session, column, 0, &found));
  *value = *(const double *)found.of[which]->buffer.host.data;
  return GM_OK;
}

gm_status gm_count_nonzero(gm_session *session, gm_node *node, double *count) {
  GM_OWNED_NODE *mask = NULL;
  GM_TRY(gm_new_nonzero(session, node, &mask));
  return statistic_of_all(session, mask, TOTAL, count);
}

/* Octave rescales as it goes.  That matters only if the squares overflow or
   underflow, so those cases are left to it. */
gm_status gm_norm(gm_session *session, gm_node *node, double p, double *norm) {
  GM_OWNED_NODE *terms = NULL;
  GM_OWNED_NODE *doubles = NULL;
  GM_TRY(p == 2 ? gm_squared_moduli(session, node, &terms)
                : gm_elementwise(session, GM_OP_ABS, &node, &terms));
  GM_TRY(gm_new_converted(terms, GM_DOUBLE, &doubles));
  GM_TRY(statistic_of_all(session, doubles, isinf(p) ? LARGEST : TOTAL, norm));
  const double least = p != 2                    ? 0
                       : node->type == GM_SINGLE ? 0x1p-60
                                                 : 0x1p-900;
  if (!isfinite(*norm) || *norm < least)
    return GM_UNSUPPORTED;
  *norm = p == 2 ? sqrt(*norm) : *norm;
  return GM_OK;
}
