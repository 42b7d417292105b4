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

static gm_status run_all(const gm_spans *request, gm_span_tiling plan,
                         gm_settings settings, gm_services services) {
  runner run = {settings, plan.card_bytes, {.services = services}, false};
  return run_tiles(&run, request, plan.tiling);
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
