#include "core/span_tiling.h"

#include "core/limits.h"
#include "cuda/gpu.h"

enum {
  RUN_ELEMENTS = 4096, /* shorter pieces of rows are copied slowly */
  /* A tile of windows reads the whole of one, so to keep the time linear it has
     at least this fraction of as many outputs. */
  MAX_OVERLAP = 16,
  MIN_QUERIES = 1024,
  QUERY_EFFORT = 256, /* the bytes that a scan moves in the time of one query */
  MIN_ROWS_PER_RANK = 16, /* in shorter tiles, a selection is mostly merging */
};

static bool is_running(const gm_spans *spans) {
  return spans->family == GM_WINDOWS && spans->width == GM_RUNNING;
}

/* What is cut: a selection's input, and otherwise the outputs, by the slice
   that they come from. */
static gm_shape whole_of(const gm_spans *request) {
  if (request->family == GM_SELECTION)
    return request->in.shape;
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

/* Its outputs are the request's first, so just one tile a slice uses them. */
static gm_spans cut_selection(const gm_spans *request, gm_tile tile) {
  gm_spans part = *request;
  part.in = gm_box(request->in, request->order.kind,
                   gm_offset(&request->in, tile.slice, tile.row, tile.page),
                   tile.shape);
  part.skipped += tile.row;
  tile.row = 0;
  tile.shape.length = gm_least(tile.shape.length, request->out.shape.length);
  part.out = outputs_of(request, tile);
  return part;
}

/* A reversed request's tiles count their rows from the end. */
gm_spans gm_cut_spans(const gm_spans *request, gm_tile tile) {
  if (request->family == GM_SELECTION)
    return cut_selection(request, tile);
  gm_spans part = *request;
  const bool follows = tile.row > 0;
  if (request->reverse)
    tile.row = request->out.shape.length - tile.row - tile.shape.length;
  part.out = outputs_of(request, tile);
  if (follows && is_running(request)) {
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
  gm_spans tile = gm_cut_spans(request, (gm_tile){.shape = shape});
  if (request->family == GM_WINDOWS)
    tile.in.shape.length =
        gm_least(request->in.shape.length,
                 shape.length + gm_most(request->width, 1) - 1);
  if (shape.length < request->out.shape.length && is_running(request))
    tile.lead =
        outputs_of(request, (gm_tile){.shape = {shape.stride, 1, shape.count}});
  return tile;
}

static size_t last_extent(size_t whole, size_t tile) {
  return (whole - 1) % tile + 1;
}

/* The last tile along an axis is smaller, but can need more: kernels with fewer
   slices to share out may keep summaries. */
static size_t card_bytes(const gm_spans *request, gm_shape shape) {
  const gm_shape whole = whole_of(request);
  const gm_shape last = {last_extent(whole.stride, shape.stride),
                         last_extent(whole.length, shape.length),
                         last_extent(whole.count, shape.count)};
  const unsigned corners = gm_elements(last) < gm_elements(shape) ? 8 : 1;
  size_t bytes = 0;
  for (unsigned corner = 0; corner < corners; corner++) {
    const gm_spans tile =
        dearest_tile(request, (gm_shape){(corner & 1 ? last : shape).stride,
                                         (corner & 2 ? last : shape).length,
                                         (corner & 4 ? last : shape).count});
    bytes = gm_most(bytes, gm_gpu_spans_bytes(&tile));
  }
  return bytes;
}

/* In bytes that a scan would move in the same time. */
static size_t effort_of(const gm_spans *tile) {
  const size_t bytes = gm_element_bytes(tile->order.kind);
  const size_t inputs = gm_elements(tile->in.shape);
  const size_t outputs = gm_elements(tile->out.shape);
  if (tile->family == GM_RANGES)
    return outputs * QUERY_EFFORT;
  return outputs * (bytes + sizeof(double)) +
         (tile->family == GM_SELECTION ? inputs * gm_ceil_div(bytes, 4)
                                       : inputs * bytes / MAX_OVERLAP);
}

static bool is_quick(const gm_spans *request, gm_shape shape,
                     gm_settings settings) {
  gm_spans tile = dearest_tile(request, shape);
  if (request->family == GM_SELECTION && settings.backend == GM_CPU) {
    /* One thread sorts each slice, and if it is the only one it can poll. */
    if (gm_slices(shape) == 1)
      tile.out.shape.length = 0;
    if (gm_elements(tile.out.shape) >
        GM_UNPOLLED_RANKS * gm_least(settings.threads, gm_slices(shape)))
      return false;
  }
  return effort_of(&tile) <= gm_copy_step_bytes(settings);
}

/* Whether, of the two ways to cut a page, this is the one to try first. */
static bool bears_shortening(const gm_spans *request, gm_shape shape) {
  if (request->family == GM_TABLE || shape.stride > RUN_ELEMENTS)
    return false;
  return request->family != GM_SELECTION ||
         shape.length / MIN_ROWS_PER_RANK >= request->out.shape.length;
}

/* Halves the axis that can best spare it.  False if none can. */
static bool halve(const gm_spans *request, gm_shape *shape, bool for_room) {
  const size_t fewest_rows = request->family == GM_RANGES
                                 ? MIN_QUERIES
                                 : request->width / MAX_OVERLAP + 1;
  gm_shape shorter = *shape;
  shorter.length = gm_ceil_div(shape->length, 2);
  const bool can_shorten = shape->length / 2 >= fewest_rows;
  const bool shortening_helps =
      can_shorten && bears_shortening(request, shorter) &&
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

gm_span_tiling gm_tile_spans(const gm_spans *request, gm_settings settings) {
  gm_tiling tiling = {whole_of(request), whole_of(request)};
  for (;;) {
    const size_t bytes =
        settings.backend == GM_CPU ? 0 : card_bytes(request, tiling.tile);
    const bool has_room = bytes <= settings.memory;
    if ((has_room && is_quick(request, tiling.tile, settings)) ||
        !halve(request, &tiling.tile, !has_room))
      return (gm_span_tiling){tiling, bytes};
  }
}
