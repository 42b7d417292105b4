#include "graph/inference.h"

/* The analyzer cannot see that an operator's operands are never null, since
   their number comes from a table. */
// NOLINTBEGIN(clang-analyzer-core.NullDereference)
gm_class gm_class_of_operation(gm_operator op, gm_node *const *operands) {
  gm_array_type types[GM_MAX_OPERANDS];
  for (size_t k = 0; k < gm_operand_count(op); k++)
    types[k] = gm_type_of(operands[k]);
  return gm_result_class(op, types);
}

static bool has(const gm_node *node, unsigned facts) {
  return (node->facts & facts) == facts;
}

/* NaN does not count as negative.  Proving that a node has no negative element
   saves the pass that checks for a complex result in `log (max (c, 0))` or
   `sqrt (x .^ 2 + y .^ 2)`. */
static bool is_never_negative(const gm_node *node) {
  gm_node *const *x = node->operand;
  switch (node->op) {
  case GM_OP_ABS:
  case GM_OP_EXACT_ABS:
  case GM_OP_HYPOT:
  case GM_OP_SQUARE:
  case GM_OP_SQRT:
  case GM_OP_EXP:
    return true;
  case GM_OP_TIMES:
    return x[0] == x[1] ||
           (has(x[0], GM_NONE_NEGATIVE) && has(x[1], GM_NONE_NEGATIVE));
  case GM_OP_PLUS:
  case GM_OP_MIN:
    return has(x[0], GM_NONE_NEGATIVE) && has(x[1], GM_NONE_NEGATIVE);
  case GM_OP_MAX:
    return has(x[0], GM_NONE_NEGATIVE | GM_NONE_NAN) ||
           has(x[1], GM_NONE_NEGATIVE | GM_NONE_NAN);
  case GM_OP_MERGE:
  case GM_OP_ASSIGN_WHERE:
    return has(x[1], GM_NONE_NEGATIVE) && has(x[2], GM_NONE_NEGATIVE);
  default:
    return node->op <= GM_OP_UINT32 && has(x[0], GM_NONE_NEGATIVE);
  }
}

/* Whether the result's imaginary parts are, up to sign, those of one operand
   that is known to have a nonzero imaginary part. */
static bool keeps_imaginary_part(const gm_node *node) {
  gm_node *const *x = node->operand;
  size_t complex = 0;
  if (node->op == GM_OP_PLUS || node->op == GM_OP_MINUS) {
    complex = x[0]->complexity == GM_REAL;
    if (x[!complex]->complexity != GM_REAL)
      return false;
  } else if (node->op != GM_OP_UMINUS && node->op != GM_OP_UPLUS &&
             node->op != GM_OP_CONJ) {
    return false;
  }
  return x[complex]->type == node->type && has(x[complex], GM_SOME_IMAGINARY);
}

static gm_complexity complexity_of(const gm_node *node) {
  gm_node *const *x = node->operand;
  if (gm_may_turn_complex(node->op))
    return has(x[0], GM_NONE_NEGATIVE) ? GM_REAL : GM_UNKNOWN;
  if (node->op == GM_OP_ABS || node->op == GM_OP_EXACT_ABS ||
      node->op == GM_OP_REAL || node->op == GM_OP_IMAG)
    return GM_REAL;
  for (size_t k = 0; k < gm_operand_count(node->op); k++)
    if (x[k]->complexity != GM_REAL)
      return keeps_imaginary_part(node) ? GM_COMPLEX : GM_UNKNOWN;
  return GM_REAL;
}

gm_status gm_new_operation(gm_operator op, gm_node *const *operands,
                           gm_node **node) {
  const gm_class type = gm_class_of_operation(op, operands);
  if (type == GM_CLASSES)
    return GM_UNSUPPORTED;
  gm_node *given[GM_MAX_OPERANDS] = {NULL};
  const size_t count = gm_operand_count(op);
  size_t rank = 2;
  for (size_t k = 0; k < count; k++)
    rank = gm_max(rank, (given[k] = operands[k])->size.rank);
  GM_FREED_ARENA room = {.used = rank * sizeof(size_t)};
  GM_TRY(gm_allocate_arena(&room));
  size_t *extents = (size_t *)room.start;
  gm_size size = {0, extents};
  for (size_t k = 0; k < count; k++) {
    if (!gm_broadcast_extents(size, given[k]->size, extents))
      return GM_NONCONFORMANT;
    size.rank = gm_max(size.rank, given[k]->size.rank);
  }
  GM_TRY(gm_new_node(GM_ELEMENTWISE, type, size, given, 0, node));
  gm_node *made = *node;
  made->op = op;
  made->complexity = complexity_of(made);
  if (made->complexity == GM_COMPLEX)
    made->facts |= GM_SOME_IMAGINARY;
  if (is_never_negative(made))
    made->facts |= GM_NONE_NEGATIVE;
  return GM_OK;
}

// NOLINTEND(clang-analyzer-core.NullDereference)

gm_status gm_new_unary(gm_operator op, gm_node *operand, gm_node **node) {
  return gm_new_operation(op, (gm_node *[GM_MAX_OPERANDS]){operand}, node);
}

gm_status gm_new_binary(gm_operator op, gm_node *a, gm_node *b,
                        gm_node **node) {
  return gm_new_operation(op, (gm_node *[GM_MAX_OPERANDS]){a, b}, node);
}

gm_status gm_new_converted(gm_node *node, gm_class type, gm_node **converted) {
  if (node->type != type)
    return type > GM_LOGICAL ? GM_UNSUPPORTED
                             : gm_new_unary((gm_operator)type, node, converted);
  *converted = gm_retain(node);
  return GM_OK;
}

gm_status gm_new_with_number(gm_operator op, gm_node *operand, double number,
                             gm_node **node) {
  GM_OWNED_NODE *constant = NULL;
  GM_TRY(gm_new_constant(GM_DOUBLE, number, 0, &constant));
  return gm_new_binary(op, operand, constant, node);
}

gm_status gm_new_fold(gm_opcode code, gm_node *operand, gm_shape slices,
                      gm_size size, gm_node **node) {
  GM_TRY(gm_new_node(GM_FOLD, operand->type, size,
                     (gm_node *[GM_MAX_OPERANDS]){operand}, 0, node));
  gm_node *made = *node;
  made->fold.code = code;
  made->fold.inner = slices.inner;
  made->terms = made->fold.terms = slices.axis;
  made->facts = operand->facts & GM_NONE_NEGATIVE;
  made->complexity = operand->complexity == GM_REAL ? GM_REAL : GM_UNKNOWN;
  return GM_OK;
}

static void infer_view(gm_node *view, const gm_node *viewed, bool takes_all) {
  view->facts =
      viewed->facts &
      (takes_all ? ~0U : GM_NONE_NEGATIVE | GM_NONE_NAN | GM_ALL_FINITE);
  view->complexity = viewed->complexity == GM_REAL  ? GM_REAL
                     : has(view, GM_SOME_IMAGINARY) ? GM_COMPLEX
                                                    : GM_UNKNOWN;
}

static gm_status new_view(gm_node *operand, gm_node *list, gm_size size,
                          const gm_strided_map *map, gm_node **node) {
  GM_TRY(gm_new_node(GM_VIEW, operand->type, size,
                     (gm_node *[GM_MAX_OPERANDS]){operand, list}, map->axes,
                     node));
  gm_strided_map *own = &(*node)->view.map;
  own->offset = map->offset;
  own->axes = map->axes;
  memcpy(own->axis, map->axis, map->axes * sizeof *map->axis);
  return GM_OK;
}

static bool is_strided_view(const gm_node *node) {
  return node->form == GM_VIEW && !node->operand[1];
}

/* If `operand` is a contiguous view, adds its offset to `map` and returns the
   node that it views.  Otherwise returns `operand`. */
static gm_node *past_contiguous_view(gm_node *operand, gm_strided_map *map) {
  if (!is_strided_view(operand) || !gm_is_contiguous(&operand->view.map))
    return operand;
  map->offset += operand->view.map.offset;
  return operand->operand[0];
}

/* A view of a view reads the underlying node directly when one map can express
   both, so that repeated reshaping does not build a chain of nodes. */
gm_status gm_new_view(gm_node *operand, gm_size size, const gm_strided_map *map,
                      bool takes_all, gm_node **node) {
  gm_strided_map joined = *map;
  gm_node *source = past_contiguous_view(operand, &joined);
  if (source == operand && is_strided_view(operand) && takes_all &&
      gm_is_contiguous(map)) {
    source = operand->operand[0];
    joined = operand->view.map;
  }
  GM_TRY(new_view(source, NULL, size, &joined, node));
  (*node)->view.takes_all =
      takes_all && (source == operand || operand->view.takes_all);
  infer_view(*node, operand, takes_all);
  return GM_OK;
}

gm_status gm_new_listed_view(gm_node *operand, gm_size size,
                             const gm_strided_map *map, gm_node *list,
                             gm_axis listed, gm_node **node) {
  gm_strided_map joined = *map;
  GM_TRY(new_view(past_contiguous_view(operand, &joined), list, size, &joined,
                  node));
  (*node)->view.listed = listed;
  infer_view(*node, operand, false);
  return GM_OK;
}
