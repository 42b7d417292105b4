#include "graph/input.h"

#include <stdlib.h>

#include "graph/lower.h"
#include "graph/scheduler.h"
#include "ir/compile.h"
#include "ops/evaluate.h"

/* A loop of this extent is long enough for the interpreters to run at full
   speed, so best_row_dim looks no further. */
enum { MANY_ROWS = 512 };

void gm_close_input(gm_input *input) {
  for (size_t k = 0; k < input->locked.count; k++)
    gm_unlock_buffer(&input->locked.node[k]->buffer);
  gm_free_list(&input->locked);
  free(input->expression);
  input->expression = NULL;
}

/* Every buffer is locked before any is uploaded, so that making room for one
   cannot evict another. */
static gm_status lock_buffers(const gm_node_list *nodes, gm_input *input) {
  for (size_t k = 0; k < nodes->count; k++)
    if (nodes->node[k]->form == GM_STORED) {
      GM_TRY(gm_append(&input->locked, nodes->node[k]));
      gm_lock_buffer(&nodes->node[k]->buffer);
    }
  return GM_OK;
}

/* Returns false unless the node's elements are contiguous in a stored
   buffer. */
static bool view_stored(gm_node *node, unsigned device, gm_shape shape,
                        gm_view *view) {
  size_t offset;
  const gm_node *source = gm_contiguous_source(node, &offset);
  if (source) {
    const gm_view whole = gm_buffer_view(&source->buffer, device);
    *view = gm_packed_view(gm_element_at(&whole, (ptrdiff_t)offset),
                           whole.element_type, whole.device, shape);
  }
  return source;
}

/* The node's buffer must be locked, and up to date somewhere.  Afterwards
   `view` is on `device`, unless that has no room. */
static gm_status view_on(gm_session *session, gm_node *node, unsigned device,
                         gm_shape shape, gm_view *view) {
  size_t offset;
  gm_node *source = gm_contiguous_source(node, &offset);
  if (device != GM_HOST)
    GM_TRY(gm_upload(&session->runtime, &source->buffer, device));
  view_stored(node, device, shape, view);
  return view->device == device
             ? GM_OK
             : gm_fail(GM_DEVICE_FULL, "the card has no room for an operand");
}

static gm_status bring_factors(gm_session *session, gm_node *product,
                               unsigned device) {
  gm_view *views = product->matmul->whole.operand;
  for (size_t k = 0; k < 2; k++)
    GM_TRY(view_on(session, product->operand[k], device, gm_shape_of(&views[k]),
                   &views[k]));
  return GM_OK;
}

/* Afterwards the buffer is up to date on `device` or on the host. */
static gm_status bring_buffer(gm_session *session, gm_node *stored,
                              const gm_node *root, unsigned device) {
  if (gm_is_current_on(&stored->buffer, device))
    return GM_OK;
  GM_TRY(gm_download(&session->runtime, &stored->buffer));
  const bool is_device = device != GM_HOST && device != GM_ANY_DEVICE;
  return is_device && gm_should_upload(stored, root)
             ? gm_upload(&session->runtime, &stored->buffer, device)
             : GM_OK;
}

static gm_status bring_buffers(gm_session *session, gm_node *root,
                               unsigned device, gm_input *input) {
  GM_FREED_LIST reachable = {0};
  GM_TRY(gm_list_reachable(&root, 1, &reachable));
  GM_TRY(lock_buffers(&reachable, input));
  for (size_t k = 0; k < input->locked.count; k++)
    GM_TRY(bring_buffer(session, input->locked.node[k], root, device));
  for (size_t k = 0; k < reachable.count; k++)
    if (reachable.node[k]->form == GM_MATMUL)
      GM_TRY(bring_factors(session, reachable.node[k], device));
  return GM_OK;
}

static gm_status view_expression(const gm_node *node, unsigned device,
                                 gm_input *input) {
  unsigned holder = GM_HOST;
  for (size_t k = 0; k < input->locked.count; k++)
    if (gm_is_current_on(&input->locked.node[k]->buffer, device))
      holder = device;
  input->view = gm_lazy_view(gm_last_program(input->expression),
                             gm_element_type_of(gm_type_of(node)), holder);
  return GM_OK;
}

/* Appends a loop, or joins it to the last one if both are searched or both are
   not.  Returns false if the nest is already at its maximum rank. */
static bool add_loop(gm_loop *loop, size_t extent, bool searched) {
  if (loop->rank > 0 && loop->searched[loop->rank - 1] == searched) {
    loop->extent[loop->rank - 1] *= extent;
    return true;
  }
  if (loop->rank == GM_MAX_LOOP_RANK)
    return false;
  loop->extent[loop->rank] = extent;
  loop->searched[loop->rank++] = searched;
  return true;
}

static size_t best_row_dim(const gm_loop *loop) {
  size_t best = 0;
  for (size_t dim = 1; dim < loop->rank && loop->extent[best] < MANY_ROWS;
       dim++)
    best = loop->extent[dim] > loop->extent[best] ? dim : best;
  return best;
}

static size_t first_searched(const gm_loop *loop) {
  size_t dim = 0;
  while (dim < loop->rank && !loop->searched[dim])
    dim++;
  return dim;
}

typedef size_t row_chooser(const gm_loop *loop);

/* Compiles the node, and updates `loop` to the nest that the program has. */
static gm_status compile(gm_node *node, unsigned device, gm_loop *loop,
                         bool keep_rows, row_chooser *choose_row_dim,
                         gm_input *input) {
  GM_FREED_IR ir = {0};
  gm_status status = GM_UNSUPPORTED;
  for (int unrolls = 0; unrolls < 2 && status == GM_UNSUPPORTED; unrolls++) {
    GM_TRY(gm_lower(node, device, *loop,
                    (gm_lowering_options){keep_rows, unrolls}, &ir));
    status = gm_compile(&ir, choose_row_dim(&ir.loop), &input->expression);
  }
  GM_TRY(status);
  *loop = ir.loop;
  return view_expression(node, device, input);
}

gm_status gm_open_in_order(gm_session *session, gm_node *node, unsigned device,
                           gm_input *input) {
  GM_TRY(bring_buffers(session, node, device, input));
  if (view_stored(node, device, (gm_shape){1, node->elements, 1}, &input->view))
    return GM_OK;
  return compile(node, device, &(gm_loop){1, .extent = {node->elements}}, false,
                 best_row_dim, input);
}

gm_status gm_open_on(gm_session *session, gm_node *node, unsigned device,
                     gm_shape shape, gm_input *input) {
  GM_TRY(bring_buffers(session, node, device, input));
  return view_on(session, node, device, shape, &input->view);
}

/* For a lazy node, only the lowest searched loop becomes the axis, so that
   every load has a single stride along it.  Any other searched loops become
   pages, whose winners are merged. */
gm_status gm_open_to_reduce(gm_session *session, gm_node *node, unsigned device,
                            gm_size size, const bool *reduced,
                            gm_collapsed *collapsed, gm_input *input) {
  GM_TRY(bring_buffers(session, node, device, input));
  *collapsed = gm_collapse(size.rank, size.extents, reduced, false);
  if (view_stored(node, device, collapsed->shape, &input->view))
    return GM_OK;
  gm_loop loop = {0};
  for (size_t dim = 0; dim < size.rank; dim++)
    if (size.extents[dim] > 1 &&
        !add_loop(&loop, size.extents[dim], reduced[dim]))
      return GM_UNSUPPORTED;
  GM_TRY(compile(node, device, &loop, false, first_searched, input));
  *collapsed = gm_collapse(loop.rank, loop.extent, loop.searched, true);
  return GM_OK;
}

gm_status gm_open_in_shape(gm_session *session, gm_node *node, unsigned device,
                           gm_shape shape, bool may_be_slow, gm_input *input) {
  GM_TRY(bring_buffers(session, node, device, input));
  if (view_stored(node, device, shape, &input->view))
    return GM_OK;
  gm_loop loop = {0};
  if (shape.inner > 1)
    add_loop(&loop, shape.inner, false);
  add_loop(&loop, shape.axis, true);
  if (shape.outer > 1)
    add_loop(&loop, shape.outer, false);
  gm_loop split = loop;
  GM_TRY(compile(node, device, &split, false, first_searched, input));
  if (split.extent[first_searched(&split)] == shape.axis)
    return GM_OK;
  return may_be_slow ? compile(node, device, &loop, true, first_searched, input)
                     : GM_UNSUPPORTED;
}
