/* Sharing a reduction among threads. */

#include <stdlib.h>

#include "core/threads.h"
#include "core/tiling.h"
#include "cpu/cpu.h"
#include "cpu/loops.h"

enum {
  MIN_THREAD_BYTES = 1 << 19, /* less does not repay waking a thread */
  TASKS_PER_THREAD = 8,       /* so that a slow thread holds up little */
  MAX_TASKS = 512,            /* this bounds the memory for parts */
  MIN_RUN_BYTES = 4096,       /* shorter pieces of rows are read slowly */
};

/* The tiles of `tiling` fill `out`, an array of stride x parts x count. */
typedef struct {
  gm_order order;
  gm_view view;
  gm_tiling tiling;
  size_t parts;
  gm_winners out;
} shared_work;

static void reduce_tile(void *context, size_t number, size_t worker) {
  (void)worker;
  const shared_work *work = context;
  const size_t bytes = gm_element_bytes(work->order.kind);
  const gm_tile tile = gm_tile_at(&work->tiling, number);
  const size_t part =
      tile.page * work->parts + tile.row / work->tiling.tile.length;
  gm_loop_for(work->order.kind)(
      work->order, gm_tile_view(work->view, tile, bytes),
      gm_winners_from(work->out, part * work->view.shape.stride + tile.slice,
                      bytes));
}

/* The winners of the parts are an array of the same kind, to reduce again. */
static void join_parts(const shared_work *work, gm_winners out) {
  const gm_shape shape = {work->view.shape.stride, work->parts,
                          work->view.shape.count};
  gm_loop_for(work->order.kind)(
      work->order, (gm_view){work->out.values, shape, shape.stride}, out);
  for (size_t page = 0; out.indices && page < shape.count; page++)
    for (size_t slice = 0; slice < shape.stride; slice++) {
      double *index = &out.indices[page * shape.stride + slice];
      const size_t part = (size_t)*index - 1;
      *index =
          work->out
              .indices[(page * shape.length + part) * shape.stride + slice] +
          (double)(part * work->tiling.tile.length);
    }
}

/* False if there is no memory for the parts. */
static bool reduce_in_parallel(gm_order order, gm_view view, gm_winners out,
                               size_t threads) {
  const size_t bytes = gm_element_bytes(order.kind);
  const size_t tasks = gm_least(threads * TASKS_PER_THREAD, MAX_TASKS);
  const size_t run = MIN_RUN_BYTES / bytes;
  const gm_tiling tiling = gm_tiling_of(
      view.shape,
      (gm_tile_limits){gm_ceil_div(gm_elements(view.shape), tasks), SIZE_MAX,
                       view.shape.stride <= 2 * run ? 2 * run : run});
  shared_work work = {order, view, tiling,
                      gm_ceil_div(view.shape.length, tiling.tile.length), out};
  double *parts = NULL;
  if (work.parts > 1) {
    const size_t winners = gm_slices(view.shape) * work.parts;
    parts = malloc(winners * (sizeof(double) + bytes));
    if (!parts)
      return false;
    work.out = (gm_winners){parts + winners, out.indices ? parts : NULL};
  }
  gm_run_tasks(gm_tile_count(&tiling), threads, reduce_tile, &work);
  if (parts)
    join_parts(&work, out);
  free(parts);
  return true;
}

void gm_cpu_reduce(gm_order order, gm_view view, gm_winners out,
                   size_t threads) {
  const size_t bytes = gm_elements(view.shape) * gm_element_bytes(order.kind);
  threads = gm_least(threads, bytes / MIN_THREAD_BYTES);
  if (threads < 2 || !reduce_in_parallel(order, view, out, threads))
    gm_loop_for(order.kind)(order, view, out);
}

void gm_cpu_settle(gm_order order, gm_view view, gm_winners out,
                   size_t threads) {
  const gm_shape shape = view.shape;
  size_t unsettled = 0;
  for (size_t k = 0; k < gm_slices(shape); k++)
    unsettled += out.indices[k] == GM_UNSETTLED;

  /* One slice at a time uses neither all the lanes nor all the threads. */
  if (unsettled * 8 * threads > gm_slices(shape)) {
    gm_cpu_reduce(order, view, out, threads);
    return;
  }
  const size_t bytes = gm_element_bytes(order.kind);
  for (size_t k = 0; k < gm_slices(shape); k++)
    if (out.indices[k] == GM_UNSETTLED) {
      const gm_tile slice = {.slice = k % shape.stride,
                             .page = k / shape.stride,
                             .shape = {1, shape.length, 1}};
      gm_cpu_reduce(order, gm_tile_view(view, slice, bytes),
                    gm_winners_from(out, k, bytes), threads);
    }
}
