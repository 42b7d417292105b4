/* The planner chooses the size of a task's tiles and lays out their workspace.
   Tiles are as large as the limits on device memory and on the time between
   checks for Ctrl-C allow. */

#ifndef GM_RUNTIME_PLANNER_H
#define GM_RUNTIME_PLANNER_H

#include "ops/backend.h"

/* The size in bytes of each section of the workspace.  The layout is the same
   for every tile, so a tile can reuse what the previous one left there.
   `regions` and `temporaries` are described in runtime/binding.h. */
typedef struct {
  size_t temporaries, regions[GM_MAX_LOADS], in[GM_MAX_VIEWS], outputs, routine;
} gm_workspace_layout;

/* Returns the total size, or SIZE_MAX if the backend cannot run the tiles. */
size_t gm_layout_bytes(const gm_workspace_layout *layout);

void gm_cut_tile(const gm_plan *plan, size_t number, gm_tile *tile);

/* Returns a tile that evaluates the lazy input of `tile` into `to`.  The new
   tile points to `task`, which this function fills in. */
gm_tile gm_evaluating_tile(const gm_tile *tile, const gm_view *to,
                           gm_task *task);

/* Returns the device memory that a task's tiles may use, normally `setting`.
   Even the smallest tile of an expression may need a lot, such as the whole of
   an array that is indexed by a list.  If that would take over a quarter of the
   setting, room for it is added on top. */
size_t gm_memory_for(const gm_task *task, unsigned device, size_t setting);

/* Whether the backend needs a copy of one of the tile's views. */
bool gm_needs_copy(const gm_backend *backend, const gm_tile *tile,
                   const gm_view *view, bool is_output);

/* Chooses the largest tiles that are within the plan's cost limit and, on a
   device, fit in its memory.  If there are none, it chooses the smallest that
   the task allows.  Returns the layout of their workspace.  If the tiles need
   more of a matrix product than the memory holds, as for P + P', that is added
   to the plan's memory. */
gm_workspace_layout gm_plan_tiles(gm_plan *plan, const gm_backend *backend);

#endif
