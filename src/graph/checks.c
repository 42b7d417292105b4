#include "graph/checks.h"

#include <math.h>

#include "graph/inference.h"
#include "graph/input.h"
#include "graph/scheduler.h"
#include "ops/reduce/reduce.h"

/* With fewer elements than this, checking them all costs little more than
   checking one. */
enum { MANY_ELEMENTS = 1 << 16 };

/* The kernels fuse an expression into a reduction only if its result has the
   precision that it is computed in.  So the logical result is converted to
   single or double, to match the operand that it tests. */
gm_status gm_has_true(gm_session *session, gm_node *node, bool *found) {
  const gm_node *tested = node->operand[0] ? node->operand[0] : node;
  const bool in_single = tested->type == GM_SINGLE;
  GM_OWNED_NODE *numbers = NULL;
  GM_TRY(gm_new_unary(in_single ? GM_OP_SINGLE : GM_OP_DOUBLE, node, &numbers));
  unsigned device;
  GM_TRY(gm_place(session, &numbers, 1, false, &device));
  GM_CLOSED_INPUT input = {0};
  gm_reduction reduction = {0};
  GM_TRY(gm_open_to_reduce(session, numbers, device,
                           (gm_size){1, &node->elements}, &(bool){true},
                           &reduction.collapsed, &input));
  uint64_t largest = 0;
  const gm_view outputs[GM_MAX_VIEWS] = {gm_packed_view(
      &largest, input.view.element_type, GM_HOST, (gm_shape){1, 1, 1})};
  gm_task task = gm_reduce_task(
      &reduction,
      gm_order_for((gm_criteria){input.view.element_type, .largest = true}),
      &input.view, outputs);
  task.expression = input.expression;
  GM_TRY(gm_run(session, &task, device));
  *found = largest != 0;
  return GM_OK;
}

static gm_status has_compared(gm_session *session, gm_operator op,
                              gm_node *node, bool *found) {
  GM_OWNED_NODE *test = NULL;
  GM_TRY(gm_new_with_number(op, node, 0, &test));
  return gm_has_true(session, test, found);
}

/* Skips views that only repeat or rearrange their operand, as repmat's do, to
   reach the smallest node with the same set of values. */
static gm_node *without_repeats(gm_node *node) {
  while (node->form == GM_VIEW && node->view.takes_all &&
         node->operand[0]->complexity == node->complexity)
    node = node->operand[0];
  return node;
}

gm_status gm_has_negative(gm_session *session, gm_node *node, bool *found) {
  const unsigned either = GM_NONE_NEGATIVE | GM_SOME_NEGATIVE;
  gm_node *source = node->facts & either ? node : without_repeats(node);
  if (!(source->facts & either)) {
    GM_TRY(has_compared(session, GM_OP_LT, source, found));
    source->facts |= *found ? GM_SOME_NEGATIVE : GM_NONE_NEGATIVE;
  }
  node->facts |= source->facts & either;
  *found = node->facts & GM_SOME_NEGATIVE;
  return GM_OK;
}

gm_status gm_has_nan(gm_session *session, gm_node *node, bool *found) {
  gm_node *source = without_repeats(node);
  *found = false;
  if ((node->facts | source->facts) & GM_NONE_NAN)
    return GM_OK;
  GM_OWNED_NODE *test = NULL;
  GM_TRY(gm_new_unary(GM_OP_ISNAN, source, &test));
  GM_TRY(gm_has_true(session, test, found));
  source->facts |= *found ? 0 : GM_NONE_NAN;
  return GM_OK;
}

/* The magnitudes of the real and the imaginary parts. */
static gm_status new_part_sizes(gm_node *node, gm_node **re, gm_node **im) {
  for (size_t k = 0; k < 2; k++) {
    GM_OWNED_NODE *part = NULL;
    GM_TRY(gm_new_unary(k == 0 ? GM_OP_REAL : GM_OP_IMAG, node, &part));
    GM_TRY(gm_new_unary(GM_OP_ABS, part, k == 0 ? re : im));
  }
  return GM_OK;
}

/* Whether any |re| + |im| is NaN, is at least `limit`, or is below `least`. */
static gm_status has_size_outside(gm_session *session, gm_node *re, gm_node *im,
                                  double least, double limit, bool *found) {
  GM_OWNED_NODE *size = NULL;
  GM_OWNED_NODE *is_in_limit = NULL;
  GM_OWNED_NODE *is_too_small = NULL;
  GM_OWNED_NODE *is_outside = NULL;
  GM_TRY(gm_new_binary(GM_OP_PLUS, re, im, &size));
  GM_TRY(gm_new_with_number(GM_OP_LT, size, limit, &is_in_limit));
  GM_TRY(gm_new_with_number(GM_OP_LT, size, least, &is_too_small));
  /* Both tests are true of a size that is too small, and both are false of one
     that is too large or NaN. */
  GM_TRY(gm_new_binary(GM_OP_EQ, is_in_limit, is_too_small, &is_outside));
  return gm_has_true(session, is_outside, found);
}

gm_status gm_has_nonfinite(gm_session *session, gm_node *node, bool *found) {
  gm_node *source = without_repeats(node);
  *found = node->form == GM_CONSTANT &&
           !isfinite(fabs(node->constant[0]) + fabs(node->constant[1]));
  if (node->form == GM_CONSTANT || source->facts & GM_ALL_FINITE)
    return GM_OK;
  GM_OWNED_NODE *re = NULL;
  GM_OWNED_NODE *im = NULL;
  GM_TRY(new_part_sizes(source, &re, &im));
  GM_TRY(has_size_outside(session, re, im, 0, INFINITY, found));
  source->facts |= *found ? 0 : GM_ALL_FINITE;
  return GM_OK;
}

/* Whether any size is below `least` but is not 0. */
static gm_status has_tiny(gm_session *session, gm_node *sizes, double least,
                          bool *found) {
  GM_OWNED_NODE *is_tiny = NULL;
  GM_OWNED_NODE *tiny = NULL;
  GM_TRY(gm_new_with_number(GM_OP_LT, sizes, least, &is_tiny));
  GM_TRY(gm_new_binary(GM_OP_TIMES, sizes, is_tiny, &tiny));
  return has_compared(session, GM_OP_GT, tiny, found);
}

/* One part may be tiny beside the other, so the parts are also tested on their
   own. */
gm_status gm_has_extreme(gm_session *session, gm_node *node, bool is_divisor,
                         bool *found) {
  const double least = 0x1p-200;
  const double limit = 0x1p200;
  GM_OWNED_NODE *re = NULL;
  GM_OWNED_NODE *im = NULL;
  GM_TRY(new_part_sizes(without_repeats(node), &re, &im));
  GM_TRY(
      has_size_outside(session, re, im, is_divisor ? least : 0, limit, found));
  for (size_t k = 0; k < 2 && !*found; k++)
    GM_TRY(has_tiny(session, k == 0 ? re : im, least, found));
  return GM_OK;
}

static gm_status has_imaginary_part(gm_session *session, gm_node *node,
                                    bool *found) {
  GM_OWNED_NODE *parts = NULL;
  GM_TRY(gm_new_unary(GM_OP_IMAG, node, &parts));
  return has_compared(session, GM_OP_NE, parts, found);
}

/* Tests one sample, since nearly every element of complex data has an imaginary
   part.  The sample is taken at the golden section of the array to avoid its
   edges and diagonal, where a difference is often 0. */
static gm_status try_one_element(gm_session *session, gm_node *node,
                                 bool *found) {
  const gm_strided_map one = {
      .offset = (ptrdiff_t)(0.381966 * (double)node->elements),
      .axis = &(gm_axis){0}};
  GM_OWNED_NODE *element = NULL;
  GM_TRY(
      gm_new_view(node, (gm_size){2, (size_t[]){1, 1}}, &one, false, &element));
  return has_imaginary_part(session, element, found);
}

static bool is_complex_if_negative(const gm_node *node) {
  return node->form == GM_ELEMENTWISE &&
         (node->op == GM_OP_SQRT || node->op == GM_OP_LOG ||
          node->op == GM_OP_LOG2 || node->op == GM_OP_LOG10);
}

static gm_status resolve_by_values(gm_session *session, gm_node *node) {
  bool found = false;
  if (is_complex_if_negative(node)) {
    GM_TRY(gm_has_negative(session, node->operand[0], &found));
  } else {
    if (node->elements >= MANY_ELEMENTS)
      GM_TRY(try_one_element(session, node, &found));
    if (!found)
      GM_TRY(has_imaginary_part(session, node, &found));
  }
  node->complexity = found ? GM_COMPLEX : GM_REAL;
  node->facts |= found ? GM_SOME_IMAGINARY : 0;
  return GM_OK;
}

/* Returns the operand whose complexity is worth resolving first, or null.  If
   that operand proves real, the node usually needs no check.  The search stops
   at a masked operation, whose purpose is often to remove the complex elements,
   and skips operands that are larger than the node. */
static gm_node *source_of_complexity(const gm_node *node) {
  if (node->form == GM_ELEMENTWISE &&
      (node->op == GM_OP_ASSIGN_WHERE || node->op == GM_OP_MERGE))
    return NULL;
  for (size_t k = 0; k < GM_MAX_OPERANDS && node->operand[k]; k++)
    if (node->operand[k]->complexity == GM_UNKNOWN &&
        node->operand[k]->elements <= node->elements)
      return node->operand[k];
  return NULL;
}

/* Whether the node must be real, because its operands are all known to be real
   and its operator cannot make a complex number from them. */
static bool has_nothing_complex(const gm_node *node) {
  bool is_real = node->form == GM_VIEW || !gm_may_turn_complex(node->op);
  for (size_t k = 0; k < GM_MAX_OPERANDS && node->operand[k]; k++)
    is_real &= node->operand[k]->complexity == GM_REAL;
  return is_real;
}

/* Resolves the deepest unknown operand first.  A loop over `max (U + v)` makes
   a new sum node in each iteration, so only an answer cached on U is reused. */
gm_status gm_resolve_complexity(gm_session *session, gm_node *node) {
  if (node->complexity != GM_UNKNOWN)
    return GM_OK;
  GM_FREED_LIST chain = {0};
  for (gm_node *link = node; link; link = source_of_complexity(link))
    GM_TRY(gm_append(&chain, link));
  for (size_t k = chain.count; k-- > 0;)
    if (has_nothing_complex(chain.node[k]))
      chain.node[k]->complexity = GM_REAL;
    else if (k == 0 || k + 1 == chain.count)
      GM_TRY(resolve_by_values(session, chain.node[k]));
  return GM_OK;
}
