#include "ops/scatter.h"

static void cut(gm_tile *tile) {
  tile->in[0] = tile->task->in[0];
  tile->out[0] = tile->task->out[0];
}

static size_t cost(const gm_tile *tile) {
  const gm_scatter *scatter = tile->task->arguments;
  return gm_selected(&scatter->to) * sizeof(gm_complex64) / GM_KERNEL_SPEEDUP;
}

gm_task gm_scatter_task(const gm_scatter *scatter) {
  static const gm_operation operation = {
      GM_ROUTINE_scatter, .takes_any_order = true, .cut = cut, .cost = cost};
  gm_task task = gm_plain_task(
      &operation, (gm_order){.element_type = scatter->target.element_type},
      &scatter->values, &scatter->target);
  task.arguments = scatter;
  task.domain = (gm_shape){1, 1, 1};
  return task;
}
