/* Sharing a reduction among threads. */

#include <stdlib.h>

#include "base/threads.h"
#include "core/merge.h"
#include "cpu/cpu.h"
#include "cpu/loops.h"

enum {
  MIN_THREAD_BYTES = 1 << 19, /* less does not repay waking a thread */
  TASKS_PER_THREAD = 8,       /* so that a slow thread holds up little */
  MAX_TASKS = 128,            /* this bounds the memory for parts */
  MIN_RUN_BYTES = 4096,       /* shorter pieces of rows are read slowly */

  /* A fused expression is formed in pieces that stay in
     the second-level cache. */
  PIECE_BYTES = 1 << 18,
  PIECE_SLICES = 1024,
};

static void reduce_plain(gm_order order, const gm_source *source,
                         const gm_results *out) {
  const gm_operand array = source->operand[0];
  gm_level_in_use()->reduce[order.kind](
      order, (gm_view){array.data, source->shape, array.step.length}, out);
}

static void reduce_fused(gm_order order, const gm_source *source,
                         gm_results out) {
  _Alignas(64) char values[PIECE_BYTES];
  gm_complex64 spare[GM_FIELDS * PIECE_SLICES];
  const size_t bytes = gm_element_bytes(order.kind);
  const gm_request whole = {.order = order,
                            .layout = {.shape = source->shape,
                                       .outer_runs = 1,
                                       .outer = {source->shape.count}},
                            .results = out};
  const gm_tiling tiling = gm_tiling_of(
      source->shape, (gm_tile_limits){PIECE_BYTES / bytes, PIECE_SLICES,
                                      MIN_RUN_BYTES / bytes});
  for (size_t number = 0; number < gm_tile_count(&tiling); number++) {
    const gm_tile tile = gm_tile_at(&tiling, number);
    const gm_source piece = gm_tile_source(source, tile);
    gm_level_in_use()->form[order.kind](&piece, values);
    const gm_source formed =
        gm_plain_source(values, order.kind, tile.shape, tile.shape.stride);
    const gm_results found = gm_goes_straight(&whole, tile)
                                 ? gm_home(&whole, tile)
                                 : gm_results_in(spare, out, PIECE_SLICES);
    reduce_plain(order, &formed, &found);
    gm_merge(&whole, tile, found);
  }
}

static void reduce_alone(gm_order order, const gm_source *source,
                         gm_results out) {
  if (gm_is_fused(source))
    reduce_fused(order, source, out);
  else
    reduce_plain(order, source, &out);
}

/* The tiles of `tiling` fill `out`, an array of stride x parts x count. */
typedef struct {
  gm_order order;
  const gm_source *source;
  gm_tiling tiling;
  size_t parts;
  gm_results out;
} shared_work;

static void reduce_tile(void *context, size_t number, size_t worker) {
  (void)worker;
  const shared_work *work = context;
  const gm_tile tile = gm_tile_at(&work->tiling, number);
  const gm_source source = gm_tile_source(work->source, tile);
  const size_t part =
      tile.page * work->parts + tile.row / work->tiling.tile.length;
  reduce_alone(work->order, &source,
               gm_results_from(work->out,
                               part * work->tiling.whole.stride + tile.slice));
}

/* False if there is no memory for the parts. */
static bool reduce_in_parallel(gm_order order, const gm_source *source,
                               gm_results out, size_t threads) {
  const gm_shape shape = source->shape;
  const size_t tasks = gm_least(threads * TASKS_PER_THREAD, MAX_TASKS);
  const size_t run = MIN_RUN_BYTES / gm_element_bytes(order.kind);
  const gm_tiling tiling = gm_tiling_of(
      shape, (gm_tile_limits){gm_ceil_div(gm_elements(shape), tasks), SIZE_MAX,
                              shape.stride <= 2 * run ? 2 * run : run});
  shared_work work = {order, source, tiling,
                      gm_ceil_div(shape.length, tiling.tile.length), out};
  void *room = NULL;
  if (work.parts > 1) {
    const size_t winners = gm_slices(shape) * work.parts;
    room = malloc(gm_results_bytes(&out, winners));
    if (!room)
      return false;
    work.out = gm_results_in(room, out, winners);
  }
  gm_parallel_for(gm_tile_count(&tiling), threads, reduce_tile, &work);
  if (room)
    gm_join(order, work.out, (gm_shape){shape.stride, work.parts, shape.count},
            shape.stride, tiling.tile.length, out);
  free(room);
  return true;
}

void gm_cpu_reduce(gm_order order, const gm_source *source, gm_results out,
                   size_t threads) {
  const size_t bytes =
      gm_elements(source->shape) * gm_element_bytes(order.kind);
  threads = gm_least(threads, bytes / MIN_THREAD_BYTES);
  if (threads < 2 || !reduce_in_parallel(order, source, out, threads))
    reduce_alone(order, source, out);
}
