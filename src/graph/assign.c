#include "graph/assign.h"

#include "graph/materialize.h"
#include "graph/scheduler.h"
#include "graph/views.h"

/* Counts the leading positions that ascend with a constant stride.  One strided
   copy can write such a run. */
static size_t run_length(const size_t *positions, size_t count) {
  size_t length = 1;
  while (length < count && positions[1] > positions[0] &&
         positions[length] - positions[length - 1] ==
             positions[1] - positions[0])
    length++;
  return length;
}

static gm_status write_runs(const gm_runtime *runtime, gm_buffer *buffer,
                            const size_t *positions, size_t count,
                            const void *values) {
  const gm_view whole = gm_buffer_view(buffer, buffer->device.device);
  for (size_t done = 0, length; done < count; done += length) {
    length = run_length(positions + done, count - done);
    const gm_shape shape = {1, length, 1};
    const gm_view from = gm_packed_view(
        (const char *)values + done * gm_element_bytes(whole.element_type),
        whole.element_type, GM_HOST, shape);
    gm_view to =
        gm_packed_view(gm_element_at(&whole, (ptrdiff_t)positions[done]),
                       whole.element_type, whole.device, shape);
    if (length > 1)
      to.stride[GM_ROWS] = (ptrdiff_t)(positions[done + 1] - positions[done]);
    GM_TRY(gm_copy(runtime, &to, &from));
  }
  return GM_OK;
}

/* Materializes the node and returns it, or returns a copy if it is shared.  A
   node with a host copy is never copied, since the caller then leaves the
   assignment to the host. */
static gm_status new_unshared(gm_session *session, gm_node *node,
                              gm_node **unshared) {
  GM_TRY(gm_materialize(session, node));
  GM_TRY(gm_detach_subviews(session, node));
  if (node->references == 1 || gm_has_host_copy(node)) {
    *unshared = gm_retain(node);
    return GM_OK;
  }
  GM_TRY(gm_reshape(node, node->size, unshared));
  return gm_materialize(session, *unshared);
}

gm_status gm_assign_on_device(gm_session *session, gm_node *node,
                              const size_t *positions, size_t count,
                              const void *values, gm_node **result) {
  size_t runs = 0;
  for (size_t done = 0; done < count; runs++)
    done += run_length(positions + done, count - done);
  if (gm_should_download(session, node, runs))
    return GM_UNSUPPORTED;
  GM_OWNED_NODE *target = NULL;
  GM_TRY(new_unshared(session, node, &target));
  if (gm_has_host_copy(target))
    return GM_UNSUPPORTED;
  GM_TRY(gm_check_buffer(&target->buffer));
  target->facts = gm_facts_of_class(target->type);
  GM_TRY(
      write_runs(&session->runtime, &target->buffer, positions, count, values));
  /* The assignment may have overwritten the last nonzero imaginary part.
     Return a view, whose complexity is unknown and is worked out on demand. */
  if (target->complexity == GM_COMPLEX)
    return gm_reshape(target, target->size, result);
  *result = gm_retain(target);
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
