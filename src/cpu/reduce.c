#include "cpu/cpu.h"

#include "core/compare.h"
#include "core/threads.h"
#include "core/tiling.h"

enum { SLICES_IN_TASK = 256 };

typedef struct {
  gm_order order;
  gm_view view;
  gm_winners out;
  bool only_unsettled;
} reduction;

static void reduce_slices(void *context, size_t task, size_t worker) {
  (void)worker;
  const reduction *r = context;
  const gm_shape shape = r->view.shape;
  const size_t bytes = gm_element_bytes(r->order.kind);
  const size_t end = gm_least((task + 1) * SLICES_IN_TASK, gm_slices(shape));
  for (size_t slice = task * SLICES_IN_TASK; slice < end; slice++) {
    if (r->only_unsettled && r->out.indices[slice] != GM_UNSETTLED)
      continue;
    const gm_tile tile = {.slice = slice % shape.stride,
                          .page = slice / shape.stride};
    const char *first = gm_tile_view(r->view, tile, bytes).data;
    const size_t step = r->view.pitch * bytes;
    size_t best = 0;
    for (size_t row = 1; row < shape.length; row++)
      if (gm_beats(r->order, first + row * step, first + best * step))
        best = row;
    memcpy((char *)r->out.values + slice * bytes, first + best * step, bytes);
    if (r->out.indices)
      r->out.indices[slice] = (double)(best + 1);
  }
}

static void run(reduction r, size_t threads) {
  gm_run_tasks(gm_ceil_div(gm_slices(r.view.shape), SLICES_IN_TASK), threads,
               reduce_slices, &r);
}

void gm_cpu_reduce(gm_order order, gm_view view, gm_winners out,
                   size_t threads) {
  run((reduction){order, view, out, false}, threads);
}

void gm_cpu_settle(gm_order order, gm_view view, gm_winners out,
                   size_t threads) {
  run((reduction){order, view, out, true}, threads);
}
