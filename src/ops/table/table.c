#include "ops/table/table.h"

static void cut(gm_tile *tile) {
  const gm_task *task = tile->task;
  const gm_box box = tile->box;
  tile->in[0] = gm_whole_slices(tile);
  tile->out[0] = gm_view_in(
      &task->out[0],
      (gm_box){0,
               box.row,
               box.slice + box.page * task->domain.inner,
               {task->domain.axis, box.shape.axis, gm_slices(box.shape)}});
}

static size_t cost(const gm_tile *tile) {
  return gm_writing_cost(&tile->out[0]);
}

/* The domain is the input, and each of its rows stands for one column of a
   table.  An inner limit of 1 makes tiles take whole tables while they can,
   since each table is contiguous in the output. */
gm_task gm_table_task(gm_order order, const gm_view *in, const gm_view *out) {
  static const gm_operation table = {
      GM_ROUTINE_table, .has_page_per_slice = true, .cut = cut, .cost = cost};
  gm_task task = gm_plain_task(&table, order, in, out);
  task.domain = gm_shape_of(in);
  task.tile_limits.inner = 1;
  return task;
}
