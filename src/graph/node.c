#include "graph/node.h"

#include <math.h>
#include <stdlib.h>

typedef LIST_HEAD(, gm_node) linked_nodes;

static linked_nodes all_lazy;

gm_node *gm_newest_lazy(void) {
  return LIST_FIRST(&all_lazy);
}

static void add_if_lazy(gm_node *node) {
  if (!node->operand[0])
    return;
  LIST_INSERT_HEAD(&all_lazy, node, among_lazy);
  if (gm_is_subview(node)) {
    node->operand[0]->subviews++;
    node->operand[0]->subview_elements += node->elements;
  }
}

static void remove_if_lazy(gm_node *node) {
  if (!node->operand[0])
    return;
  LIST_REMOVE(node, among_lazy);
  if (gm_is_subview(node)) {
    node->operand[0]->subviews--;
    node->operand[0]->subview_elements -= node->elements;
  }
}

static void inherit(gm_node *node, const gm_node *operand) {
  const bool is_stored = operand->form == GM_STORED;
  node->is_gpudata |= operand->is_gpudata;
  if (operand->pin != GM_ANY_DEVICE)
    node->pin = operand->pin;
  if (node->device == GM_HOST)
    node->device = is_stored ? operand->buffer.device.device : operand->device;
  node->terms = gm_max(node->terms, operand->terms);
  node->largest_input =
      gm_max(node->largest_input,
             is_stored ? gm_node_bytes(operand) : operand->largest_input);
}

unsigned gm_facts_of_class(gm_class type) {
  return (type > GM_SINGLE ? GM_NONE_NAN : 0) |
         (gm_criteria_of_class(type, false).is_signed ? 0 : GM_NONE_NEGATIVE);
}

/* The extents and the axes follow the node in one allocation. */
gm_status gm_new_node(gm_form form, gm_class type, gm_size size,
                      gm_node *const operands[GM_MAX_OPERANDS], size_t axes,
                      gm_node **node) {
  if (gm_size_count(size) > GM_MAX_ELEMENTS)
    return gm_fail_too_many_elements();
  while (size.rank > 2 && size.extents[size.rank - 1] == 1)
    size.rank--;
  gm_node *made = malloc(sizeof *made + size.rank * sizeof(size_t) +
                         axes * sizeof(gm_axis));
  if (!made)
    return gm_fail_to_allocate();
  size_t *extents = memcpy(made + 1, size.extents, size.rank * sizeof(size_t));
  *made = (gm_node){.references = 1,
                    .form = form,
                    .type = type,
                    .facts = gm_facts_of_class(type),
                    .size = {size.rank, extents},
                    .elements = gm_size_elements(size),
                    .view.map.axis = (gm_axis *)(extents + size.rank),
                    .pin = GM_ANY_DEVICE,
                    .terms = 1};
  for (size_t k = 0; operands && k < GM_MAX_OPERANDS && operands[k]; k++)
    inherit(made, made->operand[k] = gm_retain(operands[k]));
  add_if_lazy(made);
  *node = made;
  return GM_OK;
}

gm_status gm_new_constant(gm_class type, double re, double im, gm_node **node) {
  GM_TRY(gm_new_node(GM_CONSTANT, type, (gm_size){2, (size_t[]){1, 1}}, NULL, 0,
                     node));
  gm_node *made = *node;
  made->constant[0] = re;
  made->constant[1] = im;
  if (im != 0) {
    made->complexity = GM_COMPLEX;
    made->facts = GM_SOME_IMAGINARY;
  } else {
    made->facts = (re < 0 ? GM_SOME_NEGATIVE : GM_NONE_NEGATIVE) |
                  (isnan(re) ? 0 : GM_NONE_NAN);
  }
  return GM_OK;
}

static gm_status new_without_memory(gm_array_type type, gm_size size,
                                    gm_node **node) {
  GM_TRY(gm_new_node(GM_STORED, type.part_class, size, NULL, 0, node));
  (*node)->complexity = type.is_complex ? GM_COMPLEX : GM_REAL;
  (*node)->buffer.type = type;
  (*node)->buffer.size = (*node)->size;
  return GM_OK;
}

/* This scan nearly always stops at the first element. */
static bool has_imaginary_part(const gm_node *leaf) {
  const void *data = leaf->buffer.host.data;
  for (size_t k = 1; k < 2 * leaf->elements; k += 2)
    if (leaf->type == GM_SINGLE ? ((const float *)data)[k] != 0
                                : ((const double *)data)[k] != 0)
      return true;
  return false;
}

gm_status gm_new_leaf(gm_array_type type, gm_size size, gm_host_array host,
                      bool is_gpudata, gm_node **node) {
  const gm_status status = new_without_memory(type, size, node);
  if (status != GM_OK) {
    host.release(host.owner);
    return status;
  }
  gm_node *leaf = *node;
  gm_set_host_copy(&leaf->buffer, host);
  leaf->is_gpudata = is_gpudata;
  if (type.is_complex && has_imaginary_part(leaf))
    leaf->facts |= GM_SOME_IMAGINARY;
  return GM_OK;
}

gm_status gm_new_stored(const gm_runtime *runtime, gm_array_type type,
                        gm_size size, unsigned device, gm_node **node) {
  GM_OWNED_NODE *made = NULL;
  GM_TRY(new_without_memory(type, size, &made));
  made->is_gpudata = true;
  GM_TRY(gm_allocate_buffer(runtime, &made->buffer, device));
  *node = gm_retain(made);
  return GM_OK;
}

static void drop_reference(gm_node *node, linked_nodes *unreferenced) {
  if (node && --node->references == 0) {
    remove_if_lazy(node);
    LIST_INSERT_HEAD(unreferenced, node, among_lazy);
  }
}

/* A chain of nodes may be too long to free by recursion, so nodes that have
   lost their last reference are queued in a list. */
void gm_release(gm_node *node) {
  linked_nodes unreferenced = LIST_HEAD_INITIALIZER(unreferenced);
  drop_reference(node, &unreferenced);
  while ((node = LIST_FIRST(&unreferenced))) {
    LIST_REMOVE(node, among_lazy);
    for (size_t k = 0; k < GM_MAX_OPERANDS; k++)
      drop_reference(node->operand[k], &unreferenced);
    gm_clear_buffer(&node->buffer);
    free(node->matmul);
    free(node);
  }
}

void gm_become_stored(gm_node *node) {
  remove_if_lazy(node);
  node->form = GM_STORED;
  node->pin = GM_ANY_DEVICE;
  node->uses = 0;
  node->terms = 1;
  for (size_t k = 0; k < GM_MAX_OPERANDS; k++) {
    gm_release(node->operand[k]);
    node->operand[k] = NULL;
  }
}

gm_node *gm_contiguous_source(gm_node *node, size_t *offset) {
  gm_node *source = node;
  *offset = 0;
  if (node->form == GM_VIEW && !node->operand[1] &&
      gm_is_contiguous(&node->view.map)) {
    source = node->operand[0];
    *offset = (size_t)node->view.map.offset;
  }
  return source->form == GM_STORED && source->complexity == node->complexity
             ? source
             : NULL;
}

gm_status gm_append(gm_node_list *list, gm_node *node) {
  if (list->count == list->room) {
    const size_t room = gm_max(2 * list->room, 32);
    gm_node **moved = realloc(list->node, room * sizeof(gm_node *));
    if (!moved)
      return gm_fail_to_allocate();
    *list = (gm_node_list){moved, list->count, room};
  }
  list->node[list->count++] = gm_retain(node);
  return GM_OK;
}

void gm_free_list(gm_node_list *list) {
  for (size_t k = 0; k < list->count; k++)
    gm_release(list->node[k]);
  free(list->node);
  *list = (gm_node_list){0};
}

size_t gm_new_mark(void) {
  static size_t last;
  return ++last;
}

static gm_status append_unmarked(gm_node_list *list, gm_node *const *nodes,
                                 size_t count, size_t mark) {
  for (size_t k = 0; k < count && nodes[k]; k++)
    if (nodes[k]->mark != mark) {
      nodes[k]->mark = mark;
      GM_TRY(gm_append(list, nodes[k]));
    }
  return GM_OK;
}

gm_status gm_list_reachable(gm_node *const *roots, size_t count,
                            gm_node_list *list) {
  const size_t mark = gm_new_mark();
  GM_TRY(append_unmarked(list, roots, count, mark));
  for (size_t k = 0; k < list->count; k++)
    GM_TRY(
        append_unmarked(list, list->node[k]->operand, GM_MAX_OPERANDS, mark));
  return GM_OK;
}

gm_status gm_depends_on(gm_node *node, gm_form form, bool *does) {
  GM_FREED_LIST reachable = {0};
  GM_TRY(gm_list_reachable(&node, 1, &reachable));
  *does = false;
  for (size_t k = 0; k < reachable.count; k++)
    *does |= reachable.node[k]->form == form;
  // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): the cleanup frees the list
  return GM_OK;
}
