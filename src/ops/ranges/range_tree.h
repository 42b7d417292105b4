/* A tree that finds the winners of arbitrary ranges of rows, shared by C and
   CUDA.

   Level 0 of the tree is the array, and each further level is a summary of the
   one below.  A range consists of whole nodes of the highest level that fits in
   it, and part of a node at each end.  The search descends into such a partial
   node only while that node's winner beats the best so far.  So a query reads
   fewer than 2 * GM_FAN_OUT nodes per level, and in random data seldom descends
   at all. */

#ifndef GM_OPS_RANGES_RANGE_TREE_H
#define GM_OPS_RANGES_RANGE_TREE_H

#include "ops/scan/levels.h"

enum {
  GM_FAN_BITS = 4,
  GM_FAN_OUT = 1 << GM_FAN_BITS,
  GM_MAX_TREE_LEVELS = 12
};

typedef struct {
  gm_order order;
  size_t levels;
  gm_view level[GM_MAX_TREE_LEVELS];
} gm_tree;

/* The first and last row of each range, as whole numbers from 1.  A stride of 0
   gives every query the same bound. */
typedef struct {
  const double *first, *last;
  size_t first_stride, last_stride;
} gm_queries;

/* Allocates as many levels as a range of `longest` rows can use. */
static inline gm_tree gm_plan_tree(gm_order order, const gm_view *in,
                                   size_t longest, gm_arena *arena) {
  gm_tree tree = {order, 1, {*in}};
  for (; longest / 2 >= GM_FAN_OUT && tree.levels < GM_MAX_TREE_LEVELS;
       longest /= GM_FAN_OUT, tree.levels++)
    tree.level[tree.levels] = gm_arena_alloc_winners(
        arena, in,
        gm_ceil_div(tree.level[tree.levels - 1].extent[GM_ROWS], GM_FAN_OUT));
  return tree;
}

static inline gm_summary gm_tree_summary(const gm_tree *tree, size_t level) {
  const gm_summary summary = {tree->order,
                              tree->level[level - 1],
                              tree->level[level],
                              0,
                              GM_FAN_OUT,
                              GM_FAN_OUT,
                              0,
                              false};
  return summary;
}

/* The winner of some rows.  The key is wide enough for any element type, so
   that only the innermost loop has to be compiled for each type. */
typedef struct {
  gm_int128 key;
  size_t row;
} gm_keyed_row;

GM_INLINE bool gm_precedes(gm_keyed_row a, gm_keyed_row b) {
  return a.key < b.key || (a.key == b.key && a.row < b.row);
}

#define GM_DEFINE_BEST_ROW(name, element_type, bytes, bits)                    \
  GM_INLINE gm_keyed_row gm_best_row_##name(                                   \
      gm_order order, const gm_##name *x, ptrdiff_t pitch, uint32_t rows) {    \
    gm_key_type_##name low = gm_key_##name(x[0], order);                       \
    uint32_t best = 0;                                                         \
    for (uint32_t row = 1; row < rows; row++) {                                \
      const gm_key_type_##name key = gm_key_##name(x[row * pitch], order);     \
      best = key < low ? row : best;                                           \
      low = key < low ? key : low;                                             \
    }                                                                          \
    const gm_keyed_row winner = {low, best};                                   \
    return winner;                                                             \
  }
GM_FOR_EACH_EXACT_TYPE(GM_DEFINE_BEST_ROW)
#undef GM_DEFINE_BEST_ROW

GM_INLINE gm_keyed_row gm_best_row(gm_order order, const gm_view *view,
                                   ptrdiff_t offset, uint32_t rows) {
  const gm_keyed_row none = {0, 0};
  order = gm_by_value(order);
  switch (order.element_type) {
#define GM_CASE(name, element_type, bytes, bits)                               \
  case element_type:                                                           \
    return gm_best_row_##name(order, (const gm_##name *)view->data + offset,   \
                              view->stride[GM_ROWS], rows);
    GM_FOR_EACH_EXACT_TYPE(GM_CASE)
#undef GM_CASE
  default:
    return none;
  }
}

/* The winner of nodes `first` to `end` - 1, with its row in level 0. */
GM_INLINE gm_keyed_row gm_best_node(const gm_tree *tree, size_t level,
                                    size_t slice, size_t page, size_t first,
                                    size_t end) {
  const gm_view *view = &tree->level[level];
  gm_keyed_row best =
      gm_best_row(tree->order, view, gm_offset(view, slice, first, page),
                  (uint32_t)(end - first));
  best.row += first;
  if (level > 0)
    best.row =
        (size_t)(int64_t)view->indices[gm_offset(view, slice, best.row, page)] -
        1;
  return best;
}

/* How many nodes of a level lie wholly before `row` (gm_nodes_by), and how many
   start before it (gm_nodes_before). */
GM_INLINE size_t gm_nodes_by(size_t row, size_t level) {
  return row >> GM_FAN_BITS * level;
}

GM_INLINE size_t gm_nodes_before(size_t row, size_t level) {
  return gm_nodes_by(row + ((size_t)1 << GM_FAN_BITS * level) - 1, level);
}

/* The row that wins among rows `first` to `end` - 1. */
GM_INLINE size_t gm_range_winner(const gm_tree *tree, size_t slice, size_t page,
                                 size_t first, size_t end) {
  size_t top = tree->levels - 1;
  while (gm_nodes_before(first, top) >= gm_nodes_by(end, top))
    top--;
  gm_keyed_row best =
      gm_best_node(tree, top, slice, page, gm_nodes_before(first, top),
                   gm_nodes_by(end, top));
  for (int right = 0; right < 2; right++) {
    const size_t edge = right ? end : first;
    for (size_t level = top;
         gm_nodes_by(edge, level) < gm_nodes_before(edge, level); level--) {
      const size_t node = gm_nodes_by(edge, level);
      gm_keyed_row candidate =
          gm_best_node(tree, level, slice, page, node, node + 1);
      if (!gm_precedes(candidate, best))
        break;
      if (first <= candidate.row && candidate.row < end) {
        best = candidate;
        break;
      }
      const size_t from =
          right ? node * GM_FAN_OUT : gm_nodes_before(edge, level - 1);
      const size_t to =
          right ? gm_nodes_by(edge, level - 1) : (node + 1) * GM_FAN_OUT;
      if (from == to)
        continue;
      candidate = gm_best_node(tree, level - 1, slice, page, from, to);
      best = gm_precedes(candidate, best) ? candidate : best;
    }
  }
  return best.row;
}

/* Fills one element of `out`, which has a row for each query. */
GM_INLINE void gm_answer(const gm_tree *tree, gm_queries queries,
                         const gm_view *out, size_t slice, size_t query,
                         size_t page) {
  const size_t row = gm_range_winner(
      tree, slice, page,
      (size_t)(int64_t)queries.first[query * queries.first_stride] - 1,
      (size_t)(int64_t)queries.last[query * queries.last_stride]);
  const ptrdiff_t from = gm_offset(&tree->level[0], slice, row, page);
  const ptrdiff_t to = gm_offset(out, slice, query, page);
  if (out->indices)
    out->indices[to] = (double)(int64_t)(row + 1);
  switch (tree->order.element_type) {
#define GM_CASE(name, element_type, bytes, bits)                               \
  case element_type:                                                           \
    ((gm_##name *)out->data)[to] =                                             \
        ((const gm_##name *)tree->level[0].data)[from];                        \
    break;
    GM_FOR_EACH_EXACT_TYPE(GM_CASE)
#undef GM_CASE
  default:
    break;
  }
}

#endif
