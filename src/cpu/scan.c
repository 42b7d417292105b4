/* Sharing a scan (running or moving minima) and its summaries among threads.
   Slices may be cut along the axis into parts, as ops/scan/levels.h
   describes. */

#include "ops/scan/scan.h"

#include "cpu/cpu.h"
#include "cpu/loops.h"

enum { CHUNKS_PER_THREAD = 4, MIN_PART_ROWS = 1 << 8 };

/* The loops write row numbers, counted from 1.  This converts the row numbers
   in a box of `out` into linear indices. */
static void make_linear(const gm_view *in, const gm_view *out, double linear,
                        gm_box box) {
  for (size_t page = box.page; page < box.page + box.shape.outer; page++)
    for (size_t row = box.row; row < box.row + box.shape.axis; row++) {
      double *indices = out->indices + gm_offset(out, 0, row, page);
      for (size_t slice = box.slice; slice < box.slice + box.shape.inner;
           slice++)
        indices[slice] = gm_linear_index(
            in, linear,
            gm_offset(in, slice, (size_t)(int64_t)indices[slice] - 1, page));
    }
}

static void summarise_chunk(const void *context, gm_box chunk, size_t worker) {
  (void)worker;
  const gm_summary *summary = context;
  gm_simd_level_in_use()->summarise[summary->order.element_type](summary,
                                                                 chunk);
  if (summary->in.indices || summary->linear)
    make_linear(&summary->in, &summary->out, summary->linear, chunk);
}

void gm_cpu_summarise(const gm_summary *summary, const gm_plan *plan) {
  gm_for_each_chunk(gm_chunks_of(gm_shape_of(&summary->out),
                                 gm_ceil_div(GM_CHUNK_ELEMENTS, summary->part)),
                    plan->threads, plan->poll, summarise_chunk, summary);
}

static void scan_chunk(const void *context, gm_box chunk, size_t worker) {
  (void)worker;
  const gm_scan *scan = context;
  gm_simd_level_in_use()->scan[scan->order.element_type](scan, chunk);
  if (scan->linear) {
    chunk.row *= scan->part;
    chunk.shape.axis = gm_min(chunk.shape.axis * scan->part,
                              scan->out.extent[GM_ROWS] - chunk.row);
    make_linear(&scan->in, &scan->out, scan->linear, chunk);
  }
}

/* Cutting slices into parts costs an extra pass to make a summary, so they are
   cut only if threads would otherwise be idle.  A part of a moving scan is also
   never longer than the window. */
static size_t part_rows(const gm_scan *scan, size_t threads) {
  const gm_shape shape = gm_shape_of(&scan->out);
  const size_t lanes = gm_min(shape.inner, GM_CHUNK_SLICES);
  const size_t uncut = gm_ceil_div(shape.inner, lanes) * shape.outer;
  const size_t parts =
      uncut >= threads ? 1 : gm_ceil_div(threads * CHUNKS_PER_THREAD, uncut);
  const size_t rows = gm_max(gm_ceil_div(shape.axis, parts),
                             gm_max(GM_CHUNK_ELEMENTS / lanes, MIN_PART_ROWS));
  return scan->width == GM_RUNNING ? rows : gm_min(rows, scan->width);
}

void gm_cpu_run_scan(const gm_scan *whole, const gm_plan *task_plan,
                     gm_arena *workspace) {
  const size_t threads = task_plan->threads;
  gm_scan_plan plan;
  gm_plan_scan(&plan, whole, part_rows, threads, workspace);
  if (gm_only_measures(workspace))
    return;

  for (size_t level = 0; level + 1 < plan.levels; level++)
    gm_cpu_summarise(&plan.summaries[level], task_plan);
  for (size_t level = plan.levels; level-- > 0;) {
    const gm_scan *scan = &plan.scans[level];
    gm_shape parts = gm_shape_of(&scan->out);
    const size_t rows = gm_min(scan->part, parts.axis);
    parts.axis = gm_ceil_div(parts.axis, rows);
    gm_for_each_chunk(gm_chunks_of(parts, gm_ceil_div(GM_CHUNK_ELEMENTS, rows)),
                      threads, NULL, scan_chunk, scan);
  }
}

void gm_cpu_scan(const gm_tile *tile, gm_arena *workspace) {
  const gm_scan whole = gm_scan_of(tile);
  gm_cpu_run_scan(&whole, tile->plan, workspace);
}
