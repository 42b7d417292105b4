#include "core/spans.h"

#include "core/limits.h"
#include "core/span_tiling.h"
#include "cpu/cpu.h"
#include "cuda/gpu.h"

gm_scan gm_scan_of(const gm_spans *tile) {
  gm_scan scan = {.order = tile->order,
                  .in = tile->in,
                  .out = tile->out,
                  .first = tile->first,
                  .width = tile->width,
                  .origin = (double)tile->skipped + 1,
                  .direction = 1,
                  .lead = tile->lead};
  if (tile->reverse) {
    scan.in = gm_flipped(scan.in, scan.order.kind);
    scan.out = gm_flipped(scan.out, scan.order.kind);
    scan.origin = (double)(tile->skipped + tile->in.shape.length);
    scan.direction = -1;
  }
  return scan;
}

static gm_status refuse(size_t bytes) {
  if (bytes == SIZE_MAX)
    return gm_fail(GM_OUT_OF_MEMORY,
                   "this job cannot be streamed through the card: its window "
                   "is too long; the \"cpu\" backend takes a host array of any "
                   "size");
  return gm_fail(GM_OUT_OF_MEMORY,
                 "this job cannot be streamed through the card: its smallest "
                 "piece needs %zu bytes; raise the \"memory\" setting, or use "
                 "a host array and the \"cpu\" backend",
                 bytes);
}

typedef struct {
  gm_settings settings;
  size_t card_bytes; /* 0 for the CPU */
  gm_cpu_room room;
  bool begun;
} runner;

static gm_status run_tile(runner *run, const gm_spans *tile) {
  if (run->begun)
    run->room.services.poll();
  run->begun = true;
  if (run->card_bytes > 0)
    return gm_gpu_spans(tile, run->card_bytes, run->settings);
  gm_cpu_spans(tile, &run->room, run->settings.threads);
  return GM_OK;
}

static gm_status run_tiles(runner *run, const gm_spans *request,
                           gm_tiling tiling) {
  for (size_t number = 0; number < gm_tile_count(&tiling); number++) {
    const gm_spans tile = gm_cut_spans(request, gm_tile_at(&tiling, number));
    GM_TRY(run_tile(run, &tile));
  }
  return GM_OK;
}

/* Selects from at most `rows` rows at a time, and merges by halves. */
// NOLINTNEXTLINE(misc-no-recursion): the depth is under 64
static gm_status select_by_halves(runner *run, const gm_spans *whole,
                                  size_t rows, gm_arena arena) {
  const gm_shape shape = whole->in.shape;
  if (shape.length <= rows)
    return run_tile(run, whole);
  const size_t cuts[] = {0, gm_ceil_div(shape.length, 2 * rows) * rows,
                         shape.length};
  gm_merger merger = {.order = whole->order, .out = whole->out};
  for (size_t k = 0; k < 2; k++) {
    gm_spans half = gm_cut_spans(
        whole,
        (gm_tile){.row = cuts[k],
                  .shape = {shape.stride, cuts[k + 1] - cuts[k], shape.count}});
    half.out = merger.in[k] = gm_take_grid(&arena, whole->order.kind,
                                           half.out.shape, half.out.indices);
    GM_TRY(select_by_halves(run, &half, rows, arena));
  }
  gm_cpu_merge(&merger, run->room.services, run->settings.threads);
  return GM_OK;
}

/* For both halves at each depth. */
static gm_arena arena_for_halves(const gm_spans *request, gm_tiling tiling,
                                 gm_services services) {
  gm_arena counted = {NULL, 0};
  gm_shape shape = tiling.tile;
  for (size_t tiles = gm_ceil_div(tiling.whole.length, tiling.tile.length);
       tiles > 1;) {
    tiles = gm_ceil_div(tiles, 2);
    shape.length =
        gm_least(tiles * tiling.tile.length, request->out.shape.length);
    gm_take_grid(&counted, request->order.kind, shape, request->out.indices);
  }
  return (gm_arena){counted.used ? services.allocate(2 * counted.used) : NULL,
                    0};
}

static gm_status run_selection(runner *run, const gm_spans *request,
                               gm_tiling tiling) {
  const gm_arena arena = arena_for_halves(request, tiling, run->room.services);
  const size_t rows = tiling.tile.length;
  tiling.tile.length = tiling.whole.length;
  for (size_t number = 0; number < gm_tile_count(&tiling); number++) {
    const gm_spans slices = gm_cut_spans(request, gm_tile_at(&tiling, number));
    GM_TRY(select_by_halves(run, &slices, rows, arena));
  }
  return GM_OK;
}

static gm_status run_all(const gm_spans *request, gm_span_tiling plan,
                         gm_settings settings, gm_services services) {
  runner run = {settings, plan.card_bytes, {.services = services}, false};
  return request->family == GM_SELECTION
             ? run_selection(&run, request, plan.tiling)
             : run_tiles(&run, request, plan.tiling);
}

gm_status gm_find_spans(const gm_spans *request, gm_settings settings,
                        gm_services services, gm_outcome *outcome) {
  *outcome = (gm_outcome){GM_GPU, false};
  if (gm_wants_gpu((double)(gm_elements(request->in.shape) *
                            gm_element_bytes(request->order.kind)),
                   settings)) {
    gm_status status = gm_gpu_open(settings.device);
    bool streams = true;
    if (status == GM_OK) {
      const gm_span_tiling plan = gm_tile_spans(request, settings);
      streams = plan.card_bytes <= settings.memory;
      status = streams ? run_all(request, plan, settings, services)
                       : refuse(plan.card_bytes);
    }
    if (status == GM_OK || settings.backend == GM_GPU)
      return status;
    outcome->fell_back = streams && gm_gpu_seen();
  }
  outcome->backend = settings.backend = GM_CPU;
  return run_all(request, gm_tile_spans(request, settings), settings, services);
}
