/* Sharing scans, ranges and tables among threads. */

#include "cpu/loops.h"
#include "cpu/share.h"

enum {
  TASK_QUERIES = 1 << 11,
  TASKS_PER_THREAD = 4,
  MIN_PART_ROWS = 1 << 8,
};

static void summarise_tile(const void *job, gm_tile tile, size_t worker) {
  (void)worker;
  const gm_summary *summary = job;
  gm_level_in_use()->summarise[summary->order.kind](summary, tile);
}

static void scan_tile(const void *job, gm_tile tile, size_t worker) {
  (void)worker;
  const gm_scan *scan = job;
  gm_level_in_use()->scan[scan->order.kind](scan, tile);
}

static void table_tile(const void *job, gm_tile tile, size_t worker) {
  (void)worker;
  const gm_table *table = job;
  gm_level_in_use()->tabulate[table->order.kind](table, tile);
}

static void summarise(const gm_summary *summary, gm_services services,
                      size_t threads) {
  gm_share_with_polls(summarise_tile, summary,
                      gm_tasks_of(summary->out.shape,
                                  gm_ceil_div(GM_TASK_ELEMENTS, summary->part)),
                      threads, services);
}

/* A summary is a second pass, so slices are cut only to keep threads busy. */
static size_t part_rows(const gm_scan *scan, size_t threads) {
  const gm_shape shape = scan->out.shape;
  const size_t lanes = gm_least(shape.stride, GM_SCAN_LANES);
  const size_t groups = gm_ceil_div(shape.stride, lanes) * shape.count;
  const size_t parts =
      groups >= threads ? 1 : gm_ceil_div(threads * TASKS_PER_THREAD, groups);
  const size_t rows = gm_most(gm_ceil_div(shape.length, parts),
                              gm_most(GM_TASK_ELEMENTS / lanes, MIN_PART_ROWS));
  return scan->width == GM_RUNNING ? rows : gm_least(rows, scan->width);
}

static void scan(const gm_spans *tile, gm_cpu_room *room, size_t threads) {
  gm_scan_plan plan;
  gm_arena arena = {NULL, 0};
  gm_plan_scan(&plan, gm_scan_of(tile), part_rows, threads, &arena);
  arena = gm_arena_for(room, arena);
  gm_plan_scan(&plan, gm_scan_of(tile), part_rows, threads, &arena);

  for (size_t level = 0; level + 1 < plan.levels; level++)
    summarise(&plan.summaries[level], room->services, threads);
  for (size_t level = plan.levels; level-- > 0;) {
    const gm_scan *own = &plan.scans[level];
    gm_shape parts = own->out.shape;
    const size_t rows = gm_least(own->part, parts.length);
    parts.length = gm_ceil_div(parts.length, rows);
    gm_share(scan_tile, own,
             gm_tasks_of(parts, gm_ceil_div(GM_TASK_ELEMENTS, rows)), threads);
  }
}

typedef struct {
  gm_tree tree;
  const gm_spans *tile;
} range_job;

static void answer_tile(const void *context, gm_tile tile, size_t worker) {
  (void)worker;
  const range_job *job = context;
  for (size_t page = tile.page; page < tile.page + tile.shape.count; page++)
    for (size_t query = tile.row; query < tile.row + tile.shape.length; query++)
      for (size_t slice = tile.slice; slice < tile.slice + tile.shape.stride;
           slice++)
        gm_answer(&job->tree, job->tile->queries, &job->tile->out, slice, query,
                  page);
}

static void answer(const gm_spans *tile, gm_cpu_room *room, size_t threads) {
  gm_arena arena = {NULL, 0};
  gm_plan_tree(tile->order, tile->in, tile->width, &arena);
  arena = gm_arena_for(room, arena);
  const range_job job = {
      gm_plan_tree(tile->order, tile->in, tile->width, &arena), tile};
  for (size_t level = 1; level < job.tree.levels && !tile->same_slices;
       level++) {
    const gm_summary summary = gm_tree_summary(&job.tree, level);
    summarise(&summary, room->services, threads);
  }
  gm_share(answer_tile, &job, gm_tasks_of(tile->out.shape, TASK_QUERIES),
           threads);
}

static void tabulate(const gm_spans *tile, size_t threads) {
  const gm_table table = gm_table_of(tile);
  const gm_shape out = table.out.shape;
  gm_share(table_tile, &table,
           gm_tasks_of((gm_shape){1, out.length, out.count},
                       gm_ceil_div(GM_TASK_ELEMENTS, out.stride)),
           threads);
}

void gm_cpu_spans(const gm_spans *tile, gm_cpu_room *room, size_t threads) {
  if (tile->family == GM_WINDOWS)
    scan(tile, room, threads);
  else if (tile->family == GM_RANGES)
    answer(tile, room, threads);
  else if (tile->family == GM_TABLE)
    tabulate(tile, threads);
  else
    gm_cpu_select(gm_selection_of(tile), room, threads);
}
