#include "graph/output.h"

#include "graph/scheduler.h"

void gm_close_outputs(gm_outputs *outputs) {
  for (size_t k = 0; k < outputs->count; k++) {
    gm_unlock_buffer(&outputs->node[k]->buffer);
    gm_release(outputs->node[k]);
  }
}

gm_status gm_add_output(gm_session *session, gm_array_type type, gm_size size,
                        gm_shape shape, unsigned device, gm_outputs *outputs) {
  GM_TRY(gm_place_result(session, gm_size_count(size), &device));
  const size_t k = outputs->count;
  GM_TRY(
      gm_new_stored(&session->runtime, type, size, device, &outputs->node[k]));
  outputs->count++;
  gm_buffer *buffer = &outputs->node[k]->buffer;
  gm_lock_buffer(buffer);
  const gm_view column = gm_buffer_view(buffer, buffer->device.device);
  outputs->view[k] =
      gm_packed_view(column.data, column.element_type, column.device, shape);
  return GM_OK;
}

gm_status gm_use_as_indices(gm_outputs *outputs) {
  gm_view *views = outputs->view;
  if (views[0].device != views[1].device)
    return GM_UNSUPPORTED;
  outputs->node[1]->facts |= GM_NONE_NEGATIVE | GM_NONE_NAN;
  views[0].indices = views[1].data;
  views[1] = (gm_view){0};
  return GM_OK;
}

gm_status gm_reduced_size(gm_size size, size_t dim, gm_arena *room,
                          gm_size *reduced) {
  room->used = size.rank * sizeof(size_t);
  GM_TRY(gm_allocate_arena(room));
  size_t *extents = (size_t *)room->start;
  for (size_t k = 0; k < size.rank; k++)
    extents[k] = k == dim ? 1 : size.extents[k];
  *reduced = (gm_size){size.rank, extents};
  return GM_OK;
}
