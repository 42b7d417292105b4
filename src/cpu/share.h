/* Sharing the tiles of a scan or a selection among threads. */

#ifndef GM_CPU_SHARE_H
#define GM_CPU_SHARE_H

#include "core/tiling.h"
#include "cpu/cpu.h"

/* Fewer do not repay waking a thread. */
enum { GM_TASK_ELEMENTS = 1 << 16 };

/* `worker` is below the number of threads. */
typedef void gm_tile_work(const void *job, gm_tile tile, size_t worker);

/* Tiles of about `size` items, at most GM_SCAN_LANES wide. */
gm_tiling gm_tasks_of(gm_shape items, size_t size);

void gm_share(gm_tile_work *work, const void *job, gm_tiling tasks,
              size_t threads);

/* The same for a job of any length, in tasks of about GM_TASK_ELEMENTS. */
void gm_share_with_polls(gm_tile_work *work, const void *job, gm_tiling tasks,
                         size_t threads, gm_services services);

/* Memory for what `counted` took, kept from tile to tile. */
gm_arena gm_arena_for(gm_cpu_room *room, gm_arena counted);

#endif
