#include "graph/lower.h"

#include <search.h>
#include <stdlib.h>

/* A node is lowered once for each position at which it is read, so the work can
   grow exponentially along a chain of views.  The scheduler prevents that
   unless the arrays are too large to materialize. */
enum { MAX_ELEMENTS_LOWERED = 1 << 20 };

/* A node read at one position.  The first two fields identify it in the search
   tree, so that a common subexpression is lowered only once. */
typedef struct element {
  const gm_node *node;
  gm_position position;
  gm_term term;         /* set once it is lowered */
  struct element *user; /* the element that is waiting for this one */
  size_t operands_done;
  gm_term operand[GM_MAX_OPERANDS];
} element;

typedef struct {
  gm_ir *ir;
  unsigned device;
  bool keep_rows;
  void *elements; /* a tsearch tree of the elements visited so far */
  size_t count;
} lowering;

static int by_key(const void *a, const void *b) {
  return memcmp(a, b, offsetof(element, term));
}

static gm_term load(const lowering *l, const element *e) {
  const gm_buffer *buffer = &e->node->buffer;
  const gm_view view = gm_buffer_view(buffer, l->device);
  gm_access access = {{.data = view.data, .type = e->node->type},
                      {gm_buffer_bytes(buffer), .device = view.device}};
  const size_t parts = buffer->type.is_complex ? 2 : 1;
  gm_term term = {e->node->type,
                  .re = gm_emit_load_at(l->ir, access, parts, &e->position)};
  access.load.offset++;
  if (parts == 2)
    term.im = gm_emit_load_at(l->ir, access, parts, &e->position);
  return term;
}

/* Emits the instructions for an element whose operands have been lowered. */
static gm_term emit(const lowering *l, element *e) {
  const gm_node *node = e->node;
  const bool is_real = node->complexity == GM_REAL;
  gm_term term;
  switch (node->form) {
  case GM_STORED:
    return load(l, e);
  case GM_CONSTANT:
    return (gm_term){node->type, gm_emit_constant(l->ir, node->constant[0]),
                     is_real ? 0 : gm_emit_constant(l->ir, node->constant[1])};
  case GM_VIEW:
    term = e->operand[0];
    break;
  default:
    term = gm_emit_operator(l->ir, node->op, e->operand, node->type, is_real);
  }
  term.im = is_real ? 0 : term.im;
  return term;
}

/* A view's subscript list (operand 1) is lowered first, because it determines
   the position in operand 0. */
static size_t next_operand(const element *e) {
  const bool has_list = e->node->form == GM_VIEW && e->node->operand[1];
  return has_list && e->operands_done < 2 ? 1 - e->operands_done
                                          : e->operands_done;
}

/* Finds the position that `e` reads in its operand `k`.  Returns false if a
   loop was split, in which case lowering must start again. */
static bool find_in_operand(const lowering *l, const element *e, size_t k,
                            gm_position *position) {
  const gm_node *node = e->node;
  const gm_node *operand = node->operand[k];
  *position = e->position;
  if (node->form == GM_VIEW && k == 0) {
    if (!gm_map_position(l->ir, l->keep_rows, &node->view.map, position))
      return false;
    gm_add_computed(l->ir, position, e->operand[1].re, node->view.listed.extent,
                    node->view.listed.stride);
    return true;
  }
  if (operand->elements == node->elements)
    return true;
  gm_axis room[GM_MAX_AXES];
  const gm_strided_map map = gm_broadcast_map(operand->size, node->size, room);
  return gm_map_position(l->ir, l->keep_rows, &map, position);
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
    const size_t k = next_operand(e);
    if (k < GM_MAX_OPERANDS && e->node->operand[k]) {
      element key = {e->node->operand[k], .user = e};
      if (!find_in_operand(l, e, k, &key.position))
        return GM_OK;
      element *operand = NULL;
      GM_TRY(find_or_insert(l, &key, &operand));
      e->operand[k] = operand->term;
      if (operand->term.re)
        e->operands_done++;
      else
        e = operand;
      continue;
    }
    e->term = emit(l, e);
    if (!e->user) {
      *result = e->term;
      break;
    }
    e->user->operand[next_operand(e->user)] = e->term;
    e = e->user;
    e->operands_done++;
  }
  return GM_OK;
}

gm_status gm_lower(const gm_node *root, unsigned device, gm_loop loop,
                   bool keep_rows, gm_ir *ir) {
  gm_term result = {0};
  while (!result.re) {
    GM_TRY(gm_start_ir(ir, loop));
    lowering l = {ir, device, .keep_rows = keep_rows};
    const gm_status status = lower_in_loop(&l, root, &result);
    tdestroy(l.elements, free);
    GM_TRY(status);
    loop = ir->loop;
  }
  return gm_finish_ir(ir, result);
}
