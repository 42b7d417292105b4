#include "graph/assign.h"

#include "graph/input.h"
#include "graph/materialize.h"
#include "graph/output.h"
#include "graph/scheduler.h"
#include "ops/scatter.h"

/* Appends a dimension, or joins it to the previous one if the two are evenly
   spaced together. */
static void select_along(gm_selection *to, size_t extent, ptrdiff_t stride,
                         const double *list) {
  const size_t last = to->rank - 1;
  if (to->rank > 0 && !list && !to->dim[last].list &&
      stride == to->dim[last].stride * (ptrdiff_t)to->dim[last].extent) {
    to->dim[last].extent *= extent;
  } else if (extent > 1 || list) {
    to->dim[to->rank].extent = extent;
    to->dim[to->rank].stride = stride;
    to->dim[to->rank++].list = list;
  }
}

static gm_status run_scatter(gm_session *session, gm_scatter *scatter) {
  if (scatter->to.rank == 0)
    scatter->to.dim[scatter->to.rank++].extent = 1;
  const gm_task task = gm_scatter_task(scatter);
  return gm_execute(&session->runtime, &task, scatter->target.device);
}

/* The values, the target, and a list for each subscript. */
enum { VALUES, TARGET, LISTS, ARRAYS = LISTS + GM_MAX_RANK };
typedef struct {
  gm_input of[ARRAYS];
} scatter_inputs;

static void close_inputs(scatter_inputs *inputs) {
  for (size_t k = 0; k < ARRAYS; k++)
    gm_close_input(&inputs->of[k]);
}

/* An assignment that has no room on the device is made on the host. */
static gm_status open_column(gm_session *session, gm_node *node,
                             unsigned device, gm_input *input) {
  GM_TRY(gm_make_contiguous(session, node));
  const gm_status status = gm_open_on(session, node, device,
                                      (gm_shape){1, node->elements, 1}, input);
  return status == GM_DEVICE_FULL ? GM_UNSUPPORTED : status;
}

static gm_status scatter_to(gm_session *session, gm_node *target,
                            const gm_subscript *subscripts, size_t count,
                            gm_node *values, unsigned device) {
  __attribute__((cleanup(close_inputs))) scatter_inputs inputs = {0};
  GM_TRY(open_column(session, target, device, &inputs.of[TARGET]));
  GM_TRY(open_column(session, values, device, &inputs.of[VALUES]));
  gm_scatter scatter = {.target = inputs.of[TARGET].view,
                        .values = inputs.of[VALUES].view};
  for (size_t k = 0, stride = 1; k < count; stride *= subscripts[k++].extent) {
    const gm_subscript own = subscripts[k];
    gm_input *list = &inputs.of[LISTS + k];
    if (own.list)
      GM_TRY(open_column(session, own.list, device, list));
    else
      scatter.to.offset += (ptrdiff_t)(own.first * stride);
    select_along(&scatter.to, own.count,
                 (own.list ? 1 : own.stride) * (ptrdiff_t)stride,
                 list->view.data);
  }
  return run_scatter(session, &scatter);
}

/* Materializes the node and returns it, or returns a copy if it is shared.  The
   values are materialized too, since they may hold the only other reference. */
static gm_status new_unshared(gm_session *session, gm_node *node,
                              gm_node *values, gm_node **unshared) {
  size_t offset;
  gm_node *source = gm_contiguous_source(node, &offset);
  GM_TRY(source ? GM_OK : gm_materialize(session, node));
  GM_TRY(gm_materialize(session, values));
  /* An unshared view of a whole array, as a complex assignment may return, need
     not be copied. */
  if (node->form == GM_VIEW && node->references == 1 &&
      node->operand[0]->references == 1 &&
      gm_is_same_size(node->size, node->operand[0]->size))
    node = node->operand[0];
  GM_TRY(gm_materialize(session, node));
  GM_TRY(gm_detach_subviews(session, node));
  if (node->references == 1) {
    *unshared = gm_retain(node);
    return GM_OK;
  }
  GM_TRY(gm_reshape(node, node->size, unshared));
  return gm_materialize(session, *unshared);
}

gm_status gm_assign_on_device(gm_session *session, gm_node *node,
                              const gm_subscript *subscripts, size_t count,
                              gm_node *values, gm_node **result) {
  size_t elements = 1;
  for (size_t k = 0; k < count; k++)
    elements *= subscripts[k].count;
  if (count > GM_MAX_RANK ||
      !gm_should_assign_on_device(session, node, values, elements))
    return GM_UNSUPPORTED;
  unsigned device;
  GM_TRY(gm_place(session, (gm_node *[]){node, values}, 2, false, &device));
  if (device == GM_HOST || device == GM_ANY_DEVICE)
    return GM_UNSUPPORTED;
  GM_OWNED_NODE *target = NULL;
  GM_TRY(new_unshared(session, node, values, &target));
  GM_TRY(scatter_to(session, target, subscripts, count, values, device));
  gm_set_host_copy(&target->buffer, (gm_host_array){0});
  target->facts =
      gm_facts_of_class(target->type) | (values->facts & GM_SOME_IMAGINARY);
  target->is_gpudata = true;
  if (elements > 1 && !gm_is_small(session, (double)elements))
    target->round_trips = 0;
  /* The assignment may have overwritten the last nonzero imaginary part.
     Return a view, whose complexity is unknown and is worked out on demand. */
  if (target->complexity == GM_COMPLEX && !(target->facts & GM_SOME_IMAGINARY))
    return gm_reshape(target, target->size, result);
  *result = gm_retain(target);
  return GM_OK;
}

/* `to` is some rows of each page of the result. */
static gm_status put_rows(gm_session *session, gm_node *node,
                          const gm_view *to) {
  GM_TRY(gm_make_contiguous(session, node));
  const gm_shape shape = gm_shape_of(to);
  GM_CLOSED_INPUT input = {0};
  GM_TRY(gm_open_in_shape(session, node, to->device, shape, false, &input));
  if (input.view.device != to->device)
    return gm_copy(&session->runtime, to, &input.view);
  gm_scatter scatter = {
      .target = gm_packed_view(to->data, to->element_type, to->device,
                               (gm_shape){1, 1, 1}),
      .values = gm_packed_view(input.view.data, to->element_type, to->device,
                               (gm_shape){1, node->elements, 1})};
  select_along(&scatter.to, shape.inner * shape.axis, 1, NULL);
  select_along(&scatter.to, shape.outer, to->stride[GM_PAGES], NULL);
  return run_scatter(session, &scatter);
}

gm_status gm_concatenate(gm_session *session, gm_node *const *nodes,
                         size_t count, size_t dim, gm_size size,
                         gm_node **result) {
  if (gm_size_count(size) > GM_MAX_ELEMENTS)
    return gm_fail_too_many_elements();
  unsigned device;
  GM_TRY(gm_place(session, nodes, count, false, &device));
  gm_box box = {.shape = gm_shape_along(size, dim)};
  GM_CLOSED_OUTPUTS joined = {0};
  GM_TRY(gm_add_output(session, gm_type_of(nodes[0]), size, box.shape, device,
                       &joined));
  for (size_t k = 0; k < count; k++, box.row += box.shape.axis) {
    box.shape.axis = gm_extent(nodes[k]->size, dim);
    const gm_view rows = gm_view_in(&joined.view[0], box);
    GM_TRY(put_rows(session, nodes[k], &rows));
    session->runtime.poll();
  }
  *result = gm_retain(joined.node[0]);
  return GM_OK;
}

gm_status gm_begin_host_assignment(gm_session *session, gm_node *node,
                                   bool *survives) {
  GM_TRY(gm_detach_subviews(session, node));
  *survives = node->references == 1 && gm_has_host_copy(node) &&
              node->buffer.device.data;
  if (*survives)
    gm_set_host_copy(&node->buffer, (gm_host_array){0});
  return GM_OK;
}

void gm_end_host_assignment(gm_node *node, gm_host_array host, size_t first,
                            size_t end) {
  gm_set_host_copy(&node->buffer, host);
  gm_mark_stale(&node->buffer, first, end);
  node->facts = gm_facts_of_class(node->type);
}
