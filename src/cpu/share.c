#include "cpu/share.h"

#include "base/threads.h"
#include "cpu/loops.h"

/* For each thread, between polls. */
enum { STEP_TASKS = 256 };

typedef struct {
  gm_tile_work *work;
  const void *job;
  gm_tiling tasks;
  size_t first;
} shared_work;

static void run_task(void *context, size_t number, size_t worker) {
  const shared_work *shared = context;
  shared->work(shared->job, gm_tile_at(&shared->tasks, shared->first + number),
               worker);
}

gm_tiling gm_tasks_of(gm_shape items, size_t size) {
  gm_shape tile = {gm_least(items.stride, GM_SCAN_LANES), 1, 1};
  tile.length = gm_least(items.length, gm_ceil_div(size, tile.stride));
  tile.count = gm_least(items.count, gm_ceil_div(size, gm_elements(tile)));
  return (gm_tiling){items, tile};
}

void gm_share(gm_tile_work *work, const void *job, gm_tiling tasks,
              size_t threads) {
  gm_parallel_for(gm_tile_count(&tasks), threads, run_task,
                  &(shared_work){work, job, tasks, 0});
}

void gm_share_with_polls(gm_tile_work *work, const void *job, gm_tiling tasks,
                         size_t threads, gm_services services) {
  const size_t count = gm_tile_count(&tasks);
  const size_t step = threads * STEP_TASKS;
  for (size_t first = 0; first < count; first += step) {
    if (first > 0)
      services.poll();
    gm_parallel_for(gm_least(step, count - first), threads, run_task,
                    &(shared_work){work, job, tasks, first});
  }
}

gm_arena gm_arena_for(gm_cpu_room *room, gm_arena counted) {
  if (counted.used > room->bytes) {
    room->bytes = counted.used;
    room->memory = room->services.allocate(room->bytes);
  }
  return (gm_arena){room->memory, 0};
}
