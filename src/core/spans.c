#include "core/spans.h"

#include "core/limits.h"
#include "core/tiling.h"
#include "cpu/cpu.h"
#include "cuda/gpu.h"

enum {
  RUN_ELEMENTS = 4096, /* shorter pieces of rows are copied slowly */
  /* A tile of windows reads the whole of one, so to keep the time linear it has
     at least this fraction of as many outputs. */
  MAX_OVERLAP = 16,
  MIN_QUERIES = 1024,
  QUERY_EFFORT = 256, /* the bytes that a scan moves in the time of one query */
};

static bool is_running(const gm_spans *spans) {
  return spans->family == GM_WINDOWS && spans->width == GM_RUNNING;
}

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

/* The outputs, by the slice that they come from. */
static gm_shape whole_of(const gm_spans *request) {
  return (gm_shape){request->in.shape.stride, request->out.shape.length,
                    request->in.shape.count};
}

static gm_grid outputs_of(const gm_spans *request, gm_tile tile) {
  const gm_grid *out = &request->out;
  if (request->family == GM_TABLE)
    tile = (gm_tile){
        0,
        tile.row,
        tile.slice + tile.page * request->in.shape.stride,
        {out->shape.stride, tile.shape.length, gm_slices(tile.shape)}};
  return gm_box(*out, request->order.kind,
                gm_offset(out, tile.slice, tile.row, tile.page), tile.shape);
}

/* A reversed request's tiles count their rows from the end. */
static gm_spans cut(const gm_spans *request, gm_tile tile) {
  gm_spans part = *request;
  const bool follows = tile.row > 0;
  if (request->reverse)
    tile.row = request->out.shape.length - tile.row - tile.shape.length;
  part.out = outputs_of(request, tile);
  if (follows && (is_running(request) || request->family == GM_TABLE)) {
    gm_tile lead = tile;
    lead.row = request->reverse ? tile.row + tile.shape.length : tile.row - 1;
    lead.shape.length = 1;
    part.lead = outputs_of(request, lead);
  }

  part.first += (ptrdiff_t)tile.row;
  if (request->family == GM_WINDOWS) {
    const size_t reach = tile.shape.length + gm_most(request->width, 1) - 2;
    part.skipped = gm_nearest_row(&request->in, part.first);
    tile.shape.length =
        gm_nearest_row(&request->in, part.first + (ptrdiff_t)reach) + 1 -
        part.skipped;
    part.first -= (ptrdiff_t)part.skipped;
  } else {
    tile.shape.length = request->in.shape.length;
  }
  part.in = gm_box(request->in, request->order.kind,
                   gm_offset(&request->in, tile.slice, part.skipped, tile.page),
                   tile.shape);
  if (request->family == GM_RANGES) {
    part.queries.first += tile.row * part.queries.first_step;
    part.queries.last += tile.row * part.queries.last_step;
    part.same_slices = follows;
  }
  return part;
}

/* A tile of this shape with all that any can have, as some lack a lead and
   those at the ends read fewer rows. */
static gm_spans dearest_tile(const gm_spans *request, gm_shape shape) {
  gm_spans tile = cut(request, (gm_tile){.shape = shape});
  if (request->family == GM_WINDOWS)
    tile.in.shape.length =
        gm_least(request->in.shape.length,
                 shape.length + gm_most(request->width, 1) - 1);
  if (shape.length < request->out.shape.length &&
      (is_running(request) || request->family == GM_TABLE))
    tile.lead =
        outputs_of(request, (gm_tile){.shape = {shape.stride, 1, shape.count}});
  return tile;
}

static size_t card_bytes(const gm_spans *request, gm_shape shape) {
  const gm_spans tile = dearest_tile(request, shape);
  return gm_gpu_spans_bytes(&tile);
}

static bool fits(const gm_spans *request, gm_shape shape,
                 gm_settings settings) {
  return settings.backend == GM_CPU ||
         card_bytes(request, shape) <= settings.memory;
}

static bool is_quick(const gm_spans *request, gm_shape shape,
                     gm_settings settings) {
  const gm_spans tile = dearest_tile(request, shape);
  const size_t bytes = gm_element_bytes(request->order.kind);
  const size_t effort =
      request->family == GM_RANGES
          ? gm_elements(shape) * QUERY_EFFORT
          : gm_elements(tile.in.shape) * bytes / MAX_OVERLAP +
                gm_elements(tile.out.shape) * (bytes + sizeof(double));
  return effort <= gm_copy_step_bytes(settings);
}

/* Halves the axis that can best spare it.  False if none can. */
static bool halve(const gm_spans *request, gm_shape *shape, bool for_room) {
  const size_t fewest_rows = request->family == GM_RANGES ? MIN_QUERIES
                             : request->family == GM_TABLE
                                 ? 1
                                 : request->width / MAX_OVERLAP + 1;
  gm_shape shorter = *shape;
  shorter.length = gm_ceil_div(shape->length, 2);
  const bool can_shorten = shape->length / 2 >= fewest_rows;
  const bool shortening_helps =
      can_shorten && request->family != GM_TABLE &&
      shape->stride <= RUN_ELEMENTS &&
      (!for_room ||
       card_bytes(request, shorter) <= card_bytes(request, *shape) / 4 * 3);
  if (shape->count > 1)
    shape->count = gm_ceil_div(shape->count, 2);
  else if (shape->stride > 1 && !shortening_helps)
    shape->stride = gm_ceil_div(shape->stride, 2);
  else if (can_shorten)
    *shape = shorter;
  else
    return false;
  return true;
}

/* The largest tiles that fit the card, if that is used, and take about 100 ms.
 */
static gm_tiling tiling_for(const gm_spans *request, gm_settings settings) {
  gm_tiling tiling = {whole_of(request), whole_of(request)};
  for (;;) {
    const bool has_room = fits(request, tiling.tile, settings);
    if ((has_room && is_quick(request, tiling.tile, settings)) ||
        !halve(request, &tiling.tile, !has_room))
      return tiling;
  }
}

static gm_status refuse(const gm_spans *request, gm_shape shape) {
  const size_t bytes = card_bytes(request, shape);
  if (bytes == SIZE_MAX)
    return gm_fail(
        GM_OUT_OF_MEMORY,
        "this job cannot be streamed through the card: its window is "
        "too long; the \"cpu\" backend takes a host array of any size");
  return gm_fail(
      GM_OUT_OF_MEMORY,
      "this job cannot be streamed through the card: its smallest piece "
      "needs %zu bytes; raise the \"memory\" setting, or use a host "
      "array and the \"cpu\" backend",
      bytes);
}

static gm_status run(const gm_spans *request, const gm_tiling *tiling,
                     gm_settings settings, gm_services services) {
  const bool on_card = settings.backend != GM_CPU;
  const gm_spans dearest = dearest_tile(request, tiling->tile);
  const size_t bytes = on_card ? gm_gpu_spans_bytes(&dearest) : 0;
  gm_cpu_room room = {.services = services};
  for (size_t number = 0; number < gm_tile_count(tiling); number++) {
    if (number > 0)
      services.poll();
    const gm_spans tile = cut(request, gm_tile_at(tiling, number));
    if (on_card)
      GM_TRY(gm_gpu_spans(&tile, bytes, settings));
    else
      gm_cpu_spans(&tile, &room, settings.threads);
  }
  return GM_OK;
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
      const gm_tiling tiling = tiling_for(request, settings);
      streams = fits(request, tiling.tile, settings);
      status = streams ? run(request, &tiling, settings, services)
                       : refuse(request, tiling.tile);
    }
    if (status == GM_OK || settings.backend == GM_GPU)
      return status;
    outcome->fell_back = streams && gm_gpu_seen();
  }
  outcome->backend = settings.backend = GM_CPU;
  const gm_tiling tiling = tiling_for(request, settings);
  return run(request, &tiling, settings, services);
}
