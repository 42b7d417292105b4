#include "ops/scan/scan.h"

/* However few outputs a tile has, it reads a whole window of rows.  To keep the
   total time linear, a tile has at least one output for every MAX_OVERLAP rows
   of the window. */
enum { MAX_OVERLAP = 16 };

/* A reversed scan takes its tiles from the end. */
static gm_box output_box(const gm_tile *tile) {
  const gm_window *window = tile->task->arguments;
  gm_box box = tile->box;
  if (window->reverse)
    box.row = tile->task->domain.axis - box.row - box.shape.axis;
  return box;
}

/* The rows that the tile's windows cover.  At the array's ends the box moves
   inwards rather than shrink, so that tiles of one size need the same
   memory. */
static gm_box input_box(const gm_tile *tile) {
  const gm_window *window = tile->task->arguments;
  const gm_view *in = &tile->task->in[0];
  gm_box box = output_box(tile);
  box.shape.axis = gm_min(box.shape.axis + gm_max(window->width, 1) - 1,
                          in->extent[GM_ROWS]);
  box.row = gm_min(gm_nearest_row(in, window->first + (ptrdiff_t)box.row),
                   in->extent[GM_ROWS] - box.shape.axis);
  return box;
}

/* A running scan continues from the last winners of the previous tile, which
   become the tile's second input. */
static void cut(gm_tile *tile) {
  const gm_task *task = tile->task;
  const gm_window *window = task->arguments;
  gm_box box = output_box(tile);
  tile->in[0] = gm_view_in(&task->in[0], input_box(tile));
  tile->out[0] = gm_view_in(&task->out[0], box);
  if (window->width == GM_RUNNING && tile->box.row > 0) {
    box.row = window->reverse ? box.row + box.shape.axis : box.row - 1;
    box.shape.axis = 1;
    tile->in[1] = gm_view_in(&task->out[0], box);
  }
}

static size_t cost(const gm_tile *tile) {
  return gm_writing_cost(&tile->out[0]) +
         gm_stored_bytes(&tile->in[0]) / MAX_OVERLAP;
}

gm_task gm_scan_task(const gm_window *window, gm_order order, const gm_view *in,
                     const gm_view *out) {
  static const gm_operation scan = {GM_ROUTINE_scan, .cut = cut, .cost = cost};
  gm_task task = gm_plain_task(&scan, order, in, out);
  task.arguments = window;
  task.tile_limits.min_axis = window->width / MAX_OVERLAP + 1;
  return task;
}

gm_scan gm_scan_of(const gm_tile *tile) {
  const gm_window *window = tile->task->arguments;
  const gm_box read = input_box(tile);
  gm_scan scan = {.order = tile->task->order,
                  .in = tile->in[0],
                  .out = tile->out[0],
                  .first = window->first + (ptrdiff_t)output_box(tile).row -
                           (ptrdiff_t)read.row,
                  .width = window->width,
                  .origin = (double)read.row + 1,
                  .direction = 1,
                  .carry_in = tile->in[1]};
  if (window->reverse) {
    scan.in = gm_flipped(&scan.in);
    scan.out = gm_flipped(&scan.out);
    scan.origin = (double)(read.row + read.shape.axis);
    scan.direction = -1;
  }
  return scan;
}
