#include "ops/rearrange.h"

static bool insert_dimension(gm_expression *e, size_t dim, size_t extent) {
  if (e->rank == GM_MAX_EXPRESSION_RANK)
    return false;
  const size_t above = e->rank++ - dim;
  memmove(&e->extent[dim + 1], &e->extent[dim], above * sizeof *e->extent);
  e->extent[dim] = extent;
  for (gm_leaf *leaf = e->leaf; leaf < e->leaf + e->leaves; leaf++) {
    memmove(&leaf->step[dim + 1], &leaf->step[dim], above * sizeof *leaf->step);
    leaf->step[dim] = 0;
  }
  return true;
}

bool gm_cut_at(gm_expression *e, size_t below, size_t *dim) {
  size_t at = 0;
  for (; below > 1 && below % e->extent[at] == 0; at++)
    below /= e->extent[at];
  *dim = at + (below > 1);
  if (below <= 1)
    return true;
  if (e->extent[at] % below != 0 ||
      !insert_dimension(e, at + 1, e->extent[at] / below))
    return false;
  e->extent[at] = below;
  for (gm_leaf *leaf = e->leaf; leaf < e->leaf + e->leaves; leaf++)
    leaf->step[at + 1] = leaf->step[at] * (ptrdiff_t)below;
  return true;
}

bool gm_broadcast(gm_expression *e, size_t below, size_t extent) {
  size_t dim = 0;
  return gm_cut_at(e, below, &dim) && insert_dimension(e, dim, extent);
}

static bool cut_like(gm_expression *e, const gm_expression *model) {
  for (size_t k = 0, below = 1, dim = 0; k < model->rank;
       below *= model->extent[k++])
    if (!gm_cut_at(e, below, &dim))
      return false;
  return true;
}

bool gm_align(gm_expression *const *expressions, size_t count) {
  bool aligned = true;
  for (size_t k = 1; k < count && aligned; k++)
    aligned = cut_like(expressions[0], expressions[k]);
  for (size_t k = 1; k < count && aligned; k++)
    aligned = cut_like(expressions[k], expressions[0]);
  return aligned;
}

static gm_node_id arithmetic(gm_expression *e, gm_opcode code, gm_node_id a,
                             gm_node_id b) {
  return gm_add_node(e, (gm_node){.code = code, .a = a, .b = b, .wide = true});
}

/* Each load that moved along `dim` goes by the list instead. */
static void select_by_list(gm_expression *e, size_t dim, gm_leaf list) {
  const gm_expression before = *e;
  e->nodes = e->leaves = 0;
  list.step[dim] = 1;
  const gm_node_id position = gm_add_load(e, &list, 0);
  gm_node_id moved[GM_MAX_NODES + 1] = {0};
  for (size_t id = 1; id <= before.nodes; id++) {
    gm_node node = before.node[id];
    node.a = moved[node.a];
    node.b = moved[node.b];
    if (node.code != GM_DO_LOAD && node.code != GM_DO_LOAD_AT) {
      moved[id] = gm_add_node(e, node);
      continue;
    }
    gm_leaf leaf = before.leaf[node.load];
    if (leaf.step[dim] != 0) {
      const gm_node_id step = gm_add_node(
          e, (gm_node){(double)leaf.step[dim], GM_DO_CONSTANT, .wide = true});
      const gm_node_id further =
          arithmetic(e, GM_DO_SUBTRACT,
                     arithmetic(e, GM_DO_MULTIPLY, position, step), step);
      node.a = node.a ? arithmetic(e, GM_DO_ADD, node.a, further) : further;
      leaf.step[dim] = 0;
    }
    moved[id] = gm_add_load(e, &leaf, node.a);
  }
  const gm_term term = before.result;
  e->result =
      (gm_term){term.type, moved[term.re], moved[term.im], moved[term.fault]};
}

bool gm_select(gm_expression *e, size_t below, size_t extent,
               gm_positions positions) {
  if (!positions.list && positions.count == extent &&
      (positions.step == 1 || extent == 1))
    return true;
  size_t dim = 0;
  size_t end = 0;
  if (extent == 1)
    return gm_broadcast(e, below, positions.count);
  if (!gm_cut_at(e, below, &dim) || !gm_cut_at(e, below * extent, &end) ||
      (end > dim + 1 && positions.count > 1))
    return false;
  /* A lone position may lie across several dimensions. */
  for (size_t k = dim, rest = positions.first; k < end; k++) {
    for (gm_leaf *leaf = e->leaf; leaf < e->leaf + e->leaves && !positions.list;
         leaf++) {
      leaf->offset += (ptrdiff_t)(rest % e->extent[k]) * leaf->step[k];
      leaf->step[k] *= positions.step;
    }
    rest /= e->extent[k];
    e->extent[k] = positions.count;
  }
  if (positions.list)
    select_by_list(e, dim, *positions.list);
  gm_tidy(e);
  return true;
}

bool gm_permute(gm_expression *e, size_t rank, const size_t *extents,
                const size_t *order) {
  size_t dim = 0;
  for (size_t k = 0, below = 1; k < rank; below *= extents[k++])
    if (!gm_cut_at(e, below, &dim))
      return false;
  gm_expression before = *e;
  for (size_t k = 0, to = 0; k < rank; k++) {
    size_t below = 1;
    for (size_t lower = 0; lower < order[k]; lower++)
      below *= extents[lower];
    gm_cut_at(&before, below, &dim);
    for (size_t left = extents[order[k]]; left > 1;
         left /= before.extent[dim++], to++) {
      e->extent[to] = before.extent[dim];
      for (size_t leaf = 0; leaf < e->leaves; leaf++)
        e->leaf[leaf].step[to] = before.leaf[leaf].step[dim];
    }
  }
  gm_tidy(e);
  return true;
}
