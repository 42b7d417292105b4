#include "ops/copy.h"

void gm_cut_elementwise(gm_tile *tile) {
  tile->in[0] = gm_view_in(&tile->task->in[0], tile->box);
  tile->out[0] = gm_view_in(&tile->task->out[0], tile->box);
}

static size_t cost(const gm_tile *tile) {
  return gm_stored_bytes(&tile->out[0]);
}

gm_task gm_copy_task(const gm_view *to, const gm_view *from) {
  static const gm_operation copy = {GM_NO_ROUTINE, .takes_any_order = true,
                                    .cut = gm_cut_elementwise, .cost = cost};
  return gm_plain_task(&copy, (gm_order){.element_type = to->element_type},
                       from, to);
}
