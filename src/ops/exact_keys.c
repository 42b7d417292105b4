#include "ops/exact_keys.h"

#include "ops/copy.h"

/* A hypot and an atan2, or one cache miss, take as long as copying this many
   bytes. */
enum { ELEMENT_COST = 64 };

static size_t cost(const gm_tile *tile) {
  return gm_elements(tile->box.shape) * ELEMENT_COST;
}

static gm_view as_column(const gm_view *packed) {
  gm_view column =
      gm_packed_view(packed->data, packed->element_type, packed->device,
                     (gm_shape){1, gm_stored_elements(packed), 1});
  column.indices = packed->indices;
  return column;
}

gm_task gm_exact_keys_task(gm_order order, const gm_view *elements,
                           const gm_view *keys) {
  static const gm_operation exact_keys = {
      GM_ROUTINE_exact_keys, .takes_any_order = true, .cut = gm_cut_elementwise,
      .cost = cost};
  const gm_view in = as_column(elements);
  const gm_view out = as_column(keys);
  return gm_plain_task(&exact_keys, order, &in, &out);
}

static void cut_winners(gm_tile *tile) {
  tile->in[0] = tile->task->in[0];
  tile->out[0] = gm_view_in(&tile->task->out[0], tile->box);
}

gm_task gm_look_up_task(const gm_task *search) {
  static const gm_operation look_up = {GM_ROUTINE_look_up,
                                       .takes_any_order = true,
                                       .cut = cut_winners, .cost = cost};
  const gm_view out = as_column(&search->out[0]);
  gm_task task = gm_plain_task(&look_up, search->order, &search->in[0], &out);
  task.arguments = search;
  return task;
}
