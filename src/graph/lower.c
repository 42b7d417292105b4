#include "graph/lower.h"

#include <search.h>
#include <stdlib.h>

/* A node is lowered once for each position at which it is read, so the work can
   grow exponentially along a chain of views.  The scheduler prevents that
   unless the arrays are too large to materialize. */
enum { MAX_ELEMENTS_LOWERED = 1 << 20 };

/* A fold of up to this many terms is quicker written out than as a loop. */
enum { FEW_TERMS = 2 };

/* A node read at one position.  The first two fields identify it in the search
   tree, so that a common subexpression is lowered only once. */
typedef struct element {
  const gm_node *node;
  gm_position position;
  gm_term term;         /* set once it is lowered */
  struct element *user; /* the element that is waiting for this one */
  size_t operands_done; /* for a fold that is written out, its terms */
  gm_term operand[GM_MAX_OPERANDS];
} element;

typedef struct {
  gm_ir *ir;
  unsigned device;
  gm_lowering_options options;
  void *elements; /* a tsearch tree of the elements visited so far */
  size_t count;
} lowering;

static int by_key(const void *a, const void *b) {
  return memcmp(a, b, offsetof(element, term));
}

static gm_access access_to(const lowering *l, const gm_node *node) {
  if (node->form == GM_MATMUL)
    return (gm_access){{.data = node->matmul, .type = node->type},
                       {.device = l->device, .matmul = node->matmul}};
  const gm_view view = gm_buffer_view(&node->buffer, l->device);
  return (gm_access){{.data = view.data, .type = node->type},
                     {gm_buffer_bytes(&node->buffer), .device = view.device}};
}

static gm_term load(const lowering *l, const element *e) {
  const gm_node *node = e->node;
  gm_access access = access_to(l, node);
  const bool is_complex =
      node->form == GM_MATMUL
          ? gm_is_complex(node->matmul->whole.out.element_type)
          : node->buffer.type.is_complex;
  const size_t parts = is_complex ? 2 : 1;
  gm_term term = {node->type,
                  .re = gm_emit_load_at(l->ir, access, parts, &e->position)};
  access.load.offset++;
  if (is_complex && node->complexity != GM_REAL)
    term.im = gm_emit_load_at(l->ir, access, parts, &e->position);
  return term;
}

static bool is_written_out(const lowering *l, const gm_node *node) {
  return node->form == GM_FOLD &&
         (l->options.unrolls || node->fold.terms <= FEW_TERMS);
}

static gm_term emit_loop(const lowering *l, const gm_node *fold, gm_term term) {
  term.re = gm_emit_fold(l->ir, fold->fold.code, fold->type, term.re,
                         fold->fold.terms);
  if (term.im)
    term.im = gm_emit_fold(l->ir, fold->fold.code, fold->type, term.im,
                           fold->fold.terms);
  return term;
}

/* Gives an element the operand that it was waiting for.  A fold that is written
   out keeps its total so far in place of the operand. */
static void receive(const lowering *l, element *e, size_t k, gm_term term) {
  const gm_node *node = e->node;
  if (is_written_out(l, node)) {
    const bool is_sum = node->fold.code == GM_DO_SUM;
    const gm_value_id empty = gm_emit_constant(l->ir, is_sum ? 0 : 1);
    gm_term both[] = {e->operands_done > 0
                          ? e->operand[0]
                          : (gm_term){node->type, empty, term.im ? empty : 0},
                      term};
    term = gm_emit_operator(l->ir, is_sum ? GM_OP_PLUS : GM_OP_TIMES, both,
                            node->type, !term.im);
  }
  e->operand[k] = term;
  e->operands_done++;
}

/* Emits the instructions for an element whose operands have been lowered. */
static gm_term emit(const lowering *l, element *e) {
  const gm_node *node = e->node;
  const bool is_real = node->complexity == GM_REAL;
  gm_term term;
  switch (node->form) {
  case GM_STORED:
  case GM_MATMUL:
    return load(l, e);
  case GM_CONSTANT:
    return (gm_term){node->type, gm_emit_constant(l->ir, node->constant[0]),
                     is_real ? 0 : gm_emit_constant(l->ir, node->constant[1])};
  case GM_VIEW:
    term = e->operand[0];
    break;
  case GM_FOLD:
    term = is_written_out(l, node) ? e->operand[0]
                                   : emit_loop(l, node, e->operand[0]);
    break;
  default:
    term = gm_emit_operator(l->ir, node->op, e->operand, node->type, is_real);
  }
  term.im = is_real ? 0 : term.im;
  return term;
}

/* Returns the number of the operand to lower next, or GM_MAX_OPERANDS if none
   is left.  A view's subscript list (operand 1) comes first, because it
   determines the position in operand 0. */
static size_t next_operand(const lowering *l, const element *e) {
  const gm_node *node = e->node;
  const size_t done = e->operands_done;
  if (is_written_out(l, node))
    return done < node->fold.terms ? 0 : GM_MAX_OPERANDS;
  if (node->form == GM_MATMUL || done == GM_MAX_OPERANDS ||
      !node->operand[done])
    return GM_MAX_OPERANDS;
  return node->form == GM_VIEW && node->operand[1] ? 1 - done : done;
}

static bool find_term(const lowering *l, const element *e,
                      gm_position *position) {
  const gm_node *node = e->node;
  const size_t inner = node->fold.inner;
  gm_strided_map first_rows = {.axis = (gm_axis[2]){{0}}};
  gm_add_axis(&first_rows, inner, 1);
  gm_add_axis(&first_rows, node->elements / inner,
              (ptrdiff_t)(inner * node->fold.terms));
  if (!gm_map_position(l->ir, l->options.keep_rows, &first_rows, position))
    return false;
  if (is_written_out(l, node)) {
    position->offset += (ptrdiff_t)(e->operands_done * inner);
  } else {
    position->stride[GM_TERM_VARIABLE] = (ptrdiff_t)inner;
    position->terms = node->fold.terms;
  }
  return true;
}

/* Finds the position that `e` reads in its operand `k`.  Returns false if a
   loop was split, in which case lowering must start again. */
static bool find_in_operand(const lowering *l, const element *e, size_t k,
                            gm_position *position) {
  const gm_node *node = e->node;
  const gm_node *operand = node->operand[k];
  *position = e->position;
  if (node->form == GM_FOLD)
    return find_term(l, e, position);
  if (node->form == GM_VIEW && k == 0) {
    if (!gm_map_position(l->ir, l->options.keep_rows, &node->view.map,
                         position))
      return false;
    gm_add_computed(l->ir, position, e->operand[1].re, node->view.listed.extent,
                    node->view.listed.stride);
    return true;
  }
  if (operand->elements == node->elements)
    return true;
  gm_axis room[GM_MAX_AXES];
  const gm_strided_map map = gm_broadcast_map(operand->size, node->size, room);
  return gm_map_position(l->ir, l->options.keep_rows, &map, position);
}

/* Looks `key` up in the tree, and inserts a copy if it is not there. */
static gm_status find_or_insert(lowering *l, const element *key,
                                element **met) {
  element **found = tfind(key, &l->elements, by_key);
  if (found) {
    *met = *found;
    return GM_OK;
  }
  if (++l->count > MAX_ELEMENTS_LOWERED)
    return gm_fail_for_memory(
        "this expression is too large to store, and too long to "
        "compute without storing it");
  element *copy = malloc(sizeof *copy);
  if (copy && tsearch(memcpy(copy, key, sizeof *key), &l->elements, by_key)) {
    *met = copy;
    return GM_OK;
  }
  free(copy);
  return gm_fail_to_allocate();
}

/* A depth-first traversal.  It uses the `user` links as its stack, because a
   chain of nodes may be too long for recursion.  It leaves `*result` unset if a
   loop was split. */
static gm_status lower_in_loop(lowering *l, const gm_node *root,
                               gm_term *result) {
  element *e = NULL;
  GM_TRY(find_or_insert(
      l, &(element){root, .position = gm_loop_position(&l->ir->loop)}, &e));
  while (!l->ir->failed) {
    const size_t k = next_operand(l, e);
    if (k < GM_MAX_OPERANDS) {
      element key = {e->node->operand[k], .user = e};
      if (!find_in_operand(l, e, k, &key.position))
        return GM_OK;
      element *operand = NULL;
      GM_TRY(find_or_insert(l, &key, &operand));
      if (operand->term.re)
        receive(l, e, k, operand->term);
      else
        e = operand;
      continue;
    }
    e->term = emit(l, e);
    if (!e->user) {
      *result = e->term;
      break;
    }
    receive(l, e->user, next_operand(l, e->user), e->term);
    e = e->user;
  }
  return GM_OK;
}

gm_status gm_lower(const gm_node *root, unsigned device, gm_loop loop,
                   gm_lowering_options options, gm_ir *ir) {
  gm_term result = {0};
  while (!result.re) {
    GM_TRY(gm_start_ir(ir, loop));
    lowering l = {ir, device, .options = options};
    const gm_status status = lower_in_loop(&l, root, &result);
    tdestroy(l.elements, free);
    GM_TRY(status);
    loop = ir->loop;
  }
  return gm_finish_ir(ir, result);
}
