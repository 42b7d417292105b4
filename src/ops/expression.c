#include "ops/expression.h"

void gm_start_expression(gm_expression *e) {
  memset(e, 0, offsetof(gm_expression, node[1]));
}

void gm_express_array(gm_expression *e, gm_leaf leaf, bool complex,
                      size_t elements) {
  gm_start_expression(e);
  e->rank = elements > 1;
  e->extent[0] = elements;
  leaf.step[0] = (ptrdiff_t)e->rank << complex;
  e->result = (gm_term){leaf.type, .re = gm_add_load(e, &leaf, 0)};
  leaf.offset++;
  if (complex)
    e->result.im = gm_add_load(e, &leaf, 0);
}

/* Constants are compared by their bits, which tell 0 from -0. */
static bool is_same_node(const gm_node *a, const gm_node *b) {
  uint64_t bits[2];
  memcpy(&bits[0], &a->value, sizeof *bits);
  memcpy(&bits[1], &b->value, sizeof *bits);
  return a->code == b->code && a->a == b->a && a->b == b->b &&
         a->load == b->load && a->wide == b->wide && bits[0] == bits[1];
}

gm_node_id gm_add_node(gm_expression *e, gm_node node) {
  for (size_t id = 1; id <= e->nodes; id++)
    if (is_same_node(&e->node[id], &node))
      return (gm_node_id)id;
  if (e->nodes == GM_MAX_NODES)
    e->overflowed = true;
  else
    e->node[++e->nodes] = node;
  return (gm_node_id)e->nodes;
}

static bool is_same_leaf(const gm_leaf *a, const gm_leaf *b) {
  return a->storage.data == b->storage.data &&
         a->storage.bytes == b->storage.bytes &&
         a->storage.card == b->storage.card && a->type == b->type &&
         a->offset == b->offset &&
         memcmp(a->step, b->step, sizeof a->step) == 0;
}

gm_node_id gm_add_load(gm_expression *e, const gm_leaf *leaf,
                       gm_node_id further) {
  size_t number = 0;
  while (number < e->leaves && !is_same_leaf(&e->leaf[number], leaf))
    number++;
  if (number == GM_MAX_LOADS) {
    e->overflowed = true;
    number = 0;
  } else if (number == e->leaves) {
    e->leaf[e->leaves++] = *leaf;
  }
  return gm_add_node(e, (gm_node){.code = further ? GM_DO_LOAD_AT : GM_DO_LOAD,
                                  .a = further,
                                  .load = (uint8_t)number,
                                  .wide = leaf->type != GM_SINGLE &&
                                          leaf->type != GM_LOGICAL});
}

gm_term gm_import(gm_expression *e, const gm_expression *from) {
  const gm_term term = from->result;
  bool needed[GM_MAX_NODES + 1] = {false};
  needed[term.re] = needed[term.im] = needed[term.fault] = true;
  for (size_t id = from->nodes; id > 0; id--)
    if (needed[id])
      needed[from->node[id].a] = needed[from->node[id].b] = true;

  gm_node_id moved[GM_MAX_NODES + 1] = {0};
  for (size_t id = 1; id <= from->nodes; id++) {
    gm_node node = from->node[id];
    node.a = moved[node.a];
    node.b = moved[node.b];
    if (needed[id])
      moved[id] = node.code == GM_DO_LOAD || node.code == GM_DO_LOAD_AT
                      ? gm_add_load(e, &from->leaf[node.load], node.a)
                      : gm_add_node(e, node);
  }
  e->overflowed |= from->overflowed;
  return (gm_term){term.type, moved[term.re], moved[term.im],
                   moved[term.fault]};
}

static bool continues_in_every_leaf(const gm_expression *e, size_t lower,
                                    size_t dim) {
  for (const gm_leaf *leaf = e->leaf; leaf < e->leaf + e->leaves; leaf++)
    if (leaf->step[dim] != leaf->step[lower] * (ptrdiff_t)e->extent[lower])
      return false;
  return true;
}

static void join_dimensions(gm_expression *e) {
  size_t rank = 0;
  for (size_t dim = 0; dim < e->rank; dim++) {
    if (e->extent[dim] == 1)
      continue;
    if (rank > 0 && continues_in_every_leaf(e, rank - 1, dim)) {
      e->extent[rank - 1] *= e->extent[dim];
      continue;
    }
    for (size_t k = 0; k < e->leaves; k++)
      e->leaf[k].step[rank] = e->leaf[k].step[dim];
    e->extent[rank++] = e->extent[dim];
  }
  for (size_t k = 0; k < e->leaves; k++)
    for (size_t dim = rank; dim < GM_MAX_RANK; dim++)
      e->leaf[k].step[dim] = 0;
  e->rank = rank;
}

void gm_tidy(gm_expression *e) {
  join_dimensions(e);
  const gm_expression before = *e;
  e->nodes = e->leaves = 0;
  e->result = gm_import(e, &before);
  join_dimensions(e);
}

size_t gm_expression_elements(const gm_expression *e) {
  size_t elements = 1;
  for (size_t dim = 0; dim < e->rank; dim++)
    elements *= e->extent[dim];
  return elements;
}

static bool picks_own_class(const gm_expression *e, gm_node_id id) {
  const gm_node *node = &e->node[id];
  return (node->code == GM_DO_LOAD || node->code == GM_DO_LOAD_AT) &&
         e->leaf[node->load].type == e->result.type;
}

bool gm_only_rearranges(const gm_expression *e) {
  const gm_term term = e->result;
  return !term.fault && !e->may_narrow && picks_own_class(e, term.re) &&
         (!term.im || picks_own_class(e, term.im));
}

const void *gm_stored_at(const gm_expression *e) {
  const size_t parts = e->result.im ? 2 : 1;
  const gm_leaf *leaf = &e->leaf[e->node[e->result.re].load];
  if (!gm_only_rearranges(e) || e->nodes != parts || e->rank > 1 ||
      (e->rank == 1 && leaf->step[0] != (ptrdiff_t)parts))
    return NULL;
  return (const char *)leaf->storage.data +
         leaf->offset * (ptrdiff_t)gm_class_bytes(leaf->type);
}
