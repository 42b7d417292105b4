/* Sharing a scan, and its summaries, among threads. */

#include "ops/scan.h"

#include "cpu/cpu.h"
#include "cpu/loops.h"

enum { CHUNKS_PER_THREAD = 4, MIN_PART_ROWS = 1 << 8 };

static void summarise_chunk(const void *context, gm_box chunk, size_t worker) {
  (void)worker;
  const gm_summary *summary = context;
  gm_level_in_use()->summarise[summary->order.kind](summary, chunk);
}

void gm_cpu_summarise(const gm_summary *summary, const gm_plan *plan) {
  gm_for_each_chunk(gm_chunks_of(gm_shape_of(&summary->out),
                                 gm_ceil_div(GM_CHUNK_ELEMENTS, summary->part)),
                    plan->threads, plan->poll, summarise_chunk, summary);
}

static void scan_chunk(const void *context, gm_box chunk, size_t worker) {
  (void)worker;
  const gm_scan *scan = context;
  gm_level_in_use()->scan[scan->order.kind](scan, chunk);
}

/* A summary is a second pass, so slices are cut only to keep threads busy. */
static size_t part_rows(const gm_scan *scan, size_t threads) {
  const gm_shape shape = gm_shape_of(&scan->out);
  const size_t lanes = gm_least(shape.stride, GM_CHUNK_SLICES);
  const size_t uncut = gm_ceil_div(shape.stride, lanes) * shape.count;
  const size_t parts =
      uncut >= threads ? 1 : gm_ceil_div(threads * CHUNKS_PER_THREAD, uncut);
  const size_t rows =
      gm_most(gm_ceil_div(shape.length, parts),
              gm_most(GM_CHUNK_ELEMENTS / lanes, MIN_PART_ROWS));
  return scan->width == GM_RUNNING ? rows : gm_least(rows, scan->width);
}

void gm_cpu_scan(const gm_tile *tile, gm_arena *workspace) {
  const size_t threads = tile->plan->threads;
  const gm_scan whole = gm_scan_of(tile);
  gm_scan_plan plan;
  gm_plan_scan(&plan, &whole, part_rows, threads, workspace);
  if (gm_only_counts(workspace))
    return;

  for (size_t tier = 0; tier + 1 < plan.tiers; tier++)
    gm_cpu_summarise(&plan.summaries[tier], tile->plan);
  for (size_t tier = plan.tiers; tier-- > 0;) {
    const gm_scan *scan = &plan.scans[tier];
    gm_shape parts = gm_shape_of(&scan->out);
    const size_t rows = gm_least(scan->part, parts.length);
    parts.length = gm_ceil_div(parts.length, rows);
    gm_for_each_chunk(gm_chunks_of(parts, gm_ceil_div(GM_CHUNK_ELEMENTS, rows)),
                      threads, NULL, scan_chunk, scan);
  }
}
