#include "graph/views.h"

#include "graph/inference.h"
#include "graph/materialize.h"

gm_status gm_reshape(gm_node *node, gm_size size, gm_node **result) {
  gm_strided_map map = {.axis = &(gm_axis){0}};
  gm_add_axis(&map, node->elements, 1);
  return gm_new_view(node, size, &map, true, result);
}

static gm_status hand_over(gm_session *session, gm_node *view,
                           gm_node **result) {
  GM_TRY(gm_schedule_new(session, view));
  *result = gm_retain(view);
  return GM_OK;
}

/* An array may have any number of dimensions of length 1, so strides are
   computed only for the others. */
gm_status gm_permute(gm_session *session, gm_node *node, const size_t *order,
                     gm_size size, gm_node **result) {
  gm_axis room[GM_MAX_AXES];
  gm_strided_map map = {.axis = room};
  for (size_t dim = 0; dim < size.rank; dim++)
    if (size.extents[dim] > 1)
      gm_add_axis(&map, size.extents[dim],
                  (ptrdiff_t)gm_size_elements(
                      (gm_size){order[dim], node->size.extents}));
  GM_OWNED_NODE *view = NULL;
  GM_TRY(gm_new_view(node, size, &map, true, &view));
  return hand_over(session, view, result);
}

gm_status gm_transpose(gm_session *session, gm_node *node, gm_node **result) {
  const size_t *extents = node->size.extents;
  return gm_permute(session, node, (size_t[]){1, 0},
                    (gm_size){2, (size_t[]){extents[1], extents[0]}}, result);
}

gm_status gm_repeat(gm_session *session, gm_node *node, gm_size size,
                    gm_node **result) {
  if (gm_size_count(size) > GM_MAX_ELEMENTS)
    return gm_fail_too_many_elements();
  GM_TRY(gm_schedule_operands(session, &node, 1, gm_size_elements(size)));
  gm_axis room[GM_MAX_AXES];
  gm_strided_map map = {.axis = room};
  for (size_t dim = 0, stride = 1; dim < size.rank;
       stride *= gm_extent(node->size, dim++)) {
    gm_add_axis(&map, gm_extent(node->size, dim), (ptrdiff_t)stride);
    gm_add_axis(&map, size.extents[dim] / gm_extent(node->size, dim), 0);
  }
  GM_OWNED_NODE *view = NULL;
  GM_TRY(gm_new_view(node, size, &map, true, &view));
  return hand_over(session, view, result);
}

/* Applies all the evenly spaced subscripts and the first list in one view.  A
   view holds only one list, so the dimensions of further lists are left whole
   for the caller to index afterwards. */
static gm_status new_picked(gm_node *node, const gm_subscript *subscripts,
                            size_t count, gm_node **view) {
  gm_axis room[GM_MAX_AXES];
  gm_strided_map map = {.axis = room};
  gm_node *list = NULL;
  gm_axis listed = {0};
  bool takes_all = true;
  double elements = 1;
  size_t inner = 1;
  for (size_t k = 0, stride = 1; k < count; stride *= subscripts[k++].extent) {
    gm_subscript own = subscripts[k];
    if (own.list && list) {
      own = (gm_subscript){own.extent, own.extent, .stride = 1};
    } else if (own.list) {
      list = own.list;
      listed = (gm_axis){own.extent, (ptrdiff_t)stride};
      inner = (size_t)elements;
      own = (gm_subscript){own.extent, own.count, .stride = 0};
    }
    if ((elements *= (double)own.count) > GM_MAX_ELEMENTS)
      return gm_fail_too_many_elements();
    map.offset += (ptrdiff_t)(own.first * stride);
    gm_add_axis(&map, own.count, own.stride * (ptrdiff_t)stride);
    takes_all &=
        own.extent == 1 || (own.count == own.extent && own.stride != 0);
  }
  if (!list)
    return gm_new_view(node, (gm_size){2, (size_t[]){(size_t)elements, 1}},
                       &map, takes_all, view);
  const size_t extents[] = {inner, list->elements,
                            (size_t)elements / (inner * list->elements)};
  return gm_new_listed_view(node, (gm_size){3, extents}, &map, list, listed,
                            view);
}

static void replace(gm_node **node, gm_node *next) {
  gm_release(*node);
  *node = next;
}

gm_status gm_index(gm_session *session, gm_node *node,
                   const gm_subscript *subscripts, size_t count, gm_size size,
                   gm_node **result) {
  if (gm_size_count(size) > GM_MAX_ELEMENTS)
    return gm_fail_too_many_elements();
  GM_TRY(gm_schedule_operands(session, &node, 1, gm_size_elements(size)));
  GM_OWNED_NODE *view = NULL;
  gm_node *next = NULL;
  GM_TRY(new_picked(node, subscripts, count, &view));
  for (size_t k = 0, inner = 1, lists = 0; k < count;
       inner *= subscripts[k++].count)
    if (subscripts[k].list && ++lists > 1) {
      const size_t outer = view->elements / (inner * subscripts[k].extent);
      const gm_subscript around[] = {{inner, inner, .stride = 1},
                                     subscripts[k],
                                     {outer, outer, .stride = 1}};
      GM_TRY(new_picked(view, around, 3, &next));
      replace(&view, next);
    }
  GM_TRY(gm_reshape(view, size, &next));
  replace(&view, next);
  return hand_over(session, view, result);
}
