/* Sharing scans, ranges and tables among threads. */

#include "core/threads.h"
#include "core/tiling.h"
#include "cpu/cpu.h"
#include "cpu/loops.h"

enum {
  TASK_ELEMENTS = 1 << 16, /* fewer do not repay waking a thread */
  TASK_QUERIES = 1 << 11,
  TASKS_PER_THREAD = 4,
  MIN_PART_ROWS = 1 << 8,
  TREE_STEP_ELEMENTS = 1 << 25, /* for each thread, between polls */
};

typedef void tile_work(const void *job, gm_tile tile);

typedef struct {
  tile_work *work;
  const void *job;
  gm_tiling tiling;
  size_t first;
} shared_work;

static void run_tile(void *context, size_t number, size_t worker) {
  (void)worker;
  const shared_work *shared = context;
  shared->work(shared->job,
               gm_tile_at(&shared->tiling, shared->first + number));
}

/* Tiles of about `size` items, at most GM_SCAN_LANES wide. */
static gm_tiling tasks_of(gm_shape items, size_t size) {
  gm_shape tile = {gm_least(items.stride, GM_SCAN_LANES), 1, 1};
  tile.length = gm_least(items.length, gm_ceil_div(size, tile.stride));
  tile.count = gm_least(items.count, gm_ceil_div(size, gm_elements(tile)));
  return (gm_tiling){items, tile};
}

static void share(tile_work *work, const void *job, gm_tiling tiling,
                  size_t threads) {
  gm_run_tasks(gm_tile_count(&tiling), threads, run_tile,
               &(shared_work){work, job, tiling, 0});
}

static void summarise_tile(const void *job, gm_tile tile) {
  const gm_summary *summary = job;
  gm_level_in_use()->summarise[summary->order.kind](summary, tile);
}

static void scan_tile(const void *job, gm_tile tile) {
  const gm_scan *scan = job;
  gm_level_in_use()->scan[scan->order.kind](scan, tile);
}

static void table_tile(const void *job, gm_tile tile) {
  const gm_table *table = job;
  gm_level_in_use()->tabulate[table->order.kind](table, tile);
}

static void summarise(const gm_summary *summary, gm_services services,
                      size_t threads) {
  shared_work shared = {
      summarise_tile, summary,
      tasks_of(summary->out.shape, gm_ceil_div(TASK_ELEMENTS, summary->part)),
      0};
  const size_t count = gm_tile_count(&shared.tiling);
  const size_t step =
      threads * gm_ceil_div(TREE_STEP_ELEMENTS,
                            gm_elements(shared.tiling.tile) * summary->part);
  for (; shared.first < count; shared.first += step) {
    if (shared.first > 0)
      services.poll();
    gm_run_tasks(gm_least(step, count - shared.first), threads, run_tile,
                 &shared);
  }
}

/* A summary is a second pass, so slices are cut only to keep threads busy. */
static size_t part_rows(const gm_scan *scan, size_t threads) {
  const gm_shape shape = scan->out.shape;
  const size_t lanes = gm_least(shape.stride, GM_SCAN_LANES);
  const size_t groups = gm_ceil_div(shape.stride, lanes) * shape.count;
  const size_t parts =
      groups >= threads ? 1 : gm_ceil_div(threads * TASKS_PER_THREAD, groups);
  const size_t rows = gm_most(gm_ceil_div(shape.length, parts),
                              gm_most(TASK_ELEMENTS / lanes, MIN_PART_ROWS));
  return scan->width == GM_RUNNING ? rows : gm_least(rows, scan->width);
}

/* Memory for what `counted` took, kept from tile to tile. */
static gm_arena arena_for(gm_cpu_room *room, gm_arena counted) {
  if (counted.used > room->bytes) {
    room->bytes = counted.used;
    room->memory = room->services.allocate(room->bytes);
  }
  return (gm_arena){room->memory, 0};
}

static void scan(const gm_spans *tile, gm_cpu_room *room, size_t threads) {
  gm_scan_plan plan;
  gm_arena arena = {NULL, 0};
  gm_plan_scan(&plan, gm_scan_of(tile), part_rows, threads, &arena);
  arena = arena_for(room, arena);
  gm_plan_scan(&plan, gm_scan_of(tile), part_rows, threads, &arena);

  for (size_t level = 0; level + 1 < plan.levels; level++)
    summarise(&plan.summaries[level], room->services, threads);
  for (size_t level = plan.levels; level-- > 0;) {
    const gm_scan *own = &plan.scans[level];
    gm_shape parts = own->out.shape;
    const size_t rows = gm_least(own->part, parts.length);
    parts.length = gm_ceil_div(parts.length, rows);
    share(scan_tile, own, tasks_of(parts, gm_ceil_div(TASK_ELEMENTS, rows)),
          threads);
  }
}

typedef struct {
  gm_tree tree;
  const gm_spans *tile;
} range_job;

static void answer_tile(const void *context, gm_tile tile) {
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
  arena = arena_for(room, arena);
  const range_job job = {
      gm_plan_tree(tile->order, tile->in, tile->width, &arena), tile};
  for (size_t level = 1; level < job.tree.levels && !tile->same_slices;
       level++) {
    const gm_summary summary = gm_tree_summary(&job.tree, level);
    summarise(&summary, room->services, threads);
  }
  share(answer_tile, &job, tasks_of(tile->out.shape, TASK_QUERIES), threads);
}

static void tabulate(const gm_spans *tile, size_t threads) {
  const gm_table table = gm_table_of(tile);
  const gm_shape out = table.out.shape;
  share(table_tile, &table,
        tasks_of((gm_shape){1, out.length, out.count},
                 gm_ceil_div(TASK_ELEMENTS, out.stride)),
        threads);
}

void gm_cpu_spans(const gm_spans *tile, gm_cpu_room *room, size_t threads) {
  if (tile->family == GM_WINDOWS)
    scan(tile, room, threads);
  else if (tile->family == GM_RANGES)
    answer(tile, room, threads);
  else
    tabulate(tile, threads);
}
