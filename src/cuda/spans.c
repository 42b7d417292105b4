/* One tile of spans' trip to the card and back. */

#include "cuda/device.h"
#include "cuda/gpu.h"
#include "cuda/staging.h"
#include "kernels/kernels.h"

/* A tile with every pointer in device memory. */
typedef struct {
  gm_spans tile;
  gm_tree tree;
  gm_scan_plan plan;
  void *workspace; /* of a selection */
} placement;

static size_t bound_bytes(const gm_spans *tile, size_t step) {
  return (step ? tile->out.shape.length : 1) * sizeof(double);
}

/* The array and its tree come first, where the next tile will find them. */
static void place(placement *card, const gm_spans *tile, gm_arena *arena) {
  const gm_kind kind = tile->order.kind;
  const bool with_indices = tile->out.indices;
  gm_spans *own = &card->tile;
  *own = *tile;
  if (!tile->resident)
    own->in = gm_take_grid(arena, kind, tile->in.shape, false);
  if (tile->family == GM_RANGES) {
    card->tree = gm_plan_tree(tile->order, own->in, tile->width, arena);
    own->queries.first =
        gm_take(arena, bound_bytes(tile, tile->queries.first_step));
    own->queries.last =
        gm_take(arena, bound_bytes(tile, tile->queries.last_step));
  }
  own->out = gm_take_grid(arena, kind, tile->out.shape, with_indices);
  if (tile->lead.values)
    own->lead = gm_take_grid(arena, kind, tile->lead.shape, with_indices);
  if (tile->family == GM_SELECTION)
    card->workspace =
        gm_take(arena, gm_kernels_selection_bytes(gm_selection_of(own)));
  /* While only counting, the card's grids are null and cannot be flipped. */
  if (tile->family == GM_WINDOWS)
    gm_plan_scan(&card->plan, gm_scan_of(arena->start ? own : tile),
                 gm_kernels_part_rows, 0, arena);
}

size_t gm_gpu_spans_bytes(const gm_spans *tile) {
  if (tile->family == GM_WINDOWS && tile->width > GM_KERNEL_MAX_WIDTH)
    return SIZE_MAX;
  placement card;
  gm_arena arena = {NULL, 0};
  place(&card, tile, &arena);
  return arena.used;
}

/* A tile has several pages only if they are whole. */
static gm_runs runs_of(const gm_grid *grid, const void *data, size_t bytes) {
  const gm_operand operand = {
      data, GM_INT8, false, {1, (size_t)grid->pitch, grid->page_pitch}};
  gm_runs runs = gm_runs_of(grid->shape, operand);
  runs.bytes *= bytes;
  runs.pitch *= bytes;
  return runs;
}

static bool upload(gm_fault *fault, const gm_grid *card, const gm_grid *host,
                   size_t bytes, size_t threads) {
  return !host->values ||
         (gm_upload(fault, card->values, runs_of(host, host->values, bytes),
                    threads) &&
          (!host->indices ||
           gm_upload(fault, card->indices,
                     runs_of(host, host->indices, sizeof(double)), threads)));
}

static bool download(gm_fault *fault, gm_runs host, const void *card,
                     size_t threads) {
  return !host.data || gm_download(fault, &host, card, host.count * host.bytes,
                                   gm_spread_piece, threads);
}

static bool upload_bound(gm_fault *fault, const double *card,
                         const double *host, size_t bytes, size_t threads) {
  return gm_upload(fault, (void *)card, (gm_runs){host, 1, bytes, 0}, threads);
}

static bool queue_ranges(gm_fault *fault, const placement *card,
                         const gm_spans *tile, size_t threads) {
  const gm_queries from = tile->queries;
  const gm_queries to = card->tile.queries;
  return (tile->same_slices || GM_CUDA(fault, gm_kernels_build_tree,
                                       &card->tree, cudaStreamPerThread)) &&
         upload_bound(fault, to.first, from.first,
                      bound_bytes(tile, from.first_step), threads) &&
         upload_bound(fault, to.last, from.last,
                      bound_bytes(tile, from.last_step), threads) &&
         GM_CUDA(fault, gm_kernels_ranges, &card->tree, to, card->tile.out,
                 cudaStreamPerThread);
}

static bool queue(gm_fault *fault, const placement *card, const gm_spans *tile,
                  size_t threads) {
  switch (tile->family) {
  case GM_RANGES:
    return queue_ranges(fault, card, tile, threads);
  case GM_TABLE:
    return GM_CUDA(fault, gm_kernels_table, gm_table_of(&card->tile),
                   cudaStreamPerThread);
  case GM_SELECTION:
    return GM_CUDA(fault, gm_kernels_select, gm_selection_of(&card->tile),
                   card->workspace, cudaStreamPerThread);
  default:
    return GM_CUDA(fault, gm_kernels_scan, &card->plan, cudaStreamPerThread);
  }
}

gm_status gm_gpu_spans(const gm_spans *tile, size_t bytes,
                       gm_settings settings) {
  gm_fault fault = {0};
  gm_arena arena = {gm_device_workspace(&fault, bytes, settings.memory), 0};
  if (!arena.start)
    return gm_device_status(fault);
  placement card;
  place(&card, tile, &arena);

  const size_t element = gm_element_bytes(tile->order.kind);
  const size_t threads = settings.threads;
  const gm_grid *out = &tile->out;
  const bool in_place = tile->resident || tile->same_slices;
  if ((in_place ||
       upload(&fault, &card.tile.in, &tile->in, element, threads)) &&
      upload(&fault, &card.tile.lead, &tile->lead, element, threads) &&
      queue(&fault, &card, tile, threads) &&
      GM_CUDA(&fault, cudaStreamSynchronize, cudaStreamPerThread) &&
      download(&fault, runs_of(out, out->values, element), card.tile.out.values,
               threads))
    download(&fault, runs_of(out, out->indices, sizeof(double)),
             card.tile.out.indices, threads);
  return gm_device_status(fault);
}
