#include "ops/top_k/top_k.h"

#include "ops/top_k/lists.h"

static void cut(gm_tile *tile) {
  tile->in[0] = gm_view_in(&tile->task->in[0], tile->box);
  tile->out[0] = gm_list_of(tile);
}

/* On the host one thread sorts each slice, and it can poll for Ctrl-C only if
   no other thread is working.  So a single slice may sort for any length of
   time, but a tile of several slices must be cut until its sorts are short. */
static size_t cost(const gm_tile *tile) {
  const size_t slices = gm_slices(tile->box.shape);
  const size_t reading =
      gm_elements(tile->box.shape) *
      gm_ceil_div(gm_element_bytes(tile->in[0].element_type), 4);
  const bool on_host = tile->plan->device == GM_HOST;
  if (on_host && slices == 1)
    return reading;
  if (on_host &&
      gm_stored_elements(&tile->out[0]) >
          GM_MAX_SORTED_PER_POLL * gm_min(tile->plan->threads, slices))
    return SIZE_MAX;
  return reading + gm_writing_cost(&tile->out[0]);
}

gm_task gm_top_k_task(gm_order order, const gm_view *in, const gm_view *out) {
  static const gm_operation top_k = {GM_ROUTINE_top_k, .cut = cut, .cost = cost,
                                     .scratch_bytes = gm_list_scratch_bytes,
                                     .merge = gm_merge_lists};
  gm_task task = gm_plain_task(&top_k, order, in, out);
  task.domain = gm_shape_of(in);
  task.tile_limits.axis = GM_MIN_ROWS_PER_RANK * out->extent[GM_ROWS];
  return task;
}
