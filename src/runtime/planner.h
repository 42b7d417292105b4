/* Choosing the size of a task's tiles, and laying out their workspace. */

#ifndef GM_RUNTIME_PLANNER_H
#define GM_RUNTIME_PLANNER_H

#include "ops/backend.h"

/* The bytes of workspace for each purpose.  Every tile finds each at the same
   place, so what one leaves there can serve the next. */
typedef struct {
  size_t temporaries, regions[GM_MAX_LOADS], in[GM_MAX_VIEWS], outputs, routine;
} gm_slots;

/* SIZE_MAX if the backend cannot run the tiles at all. */
size_t gm_slot_bytes(const gm_slots *slots);

void gm_cut_tile(const gm_plan *plan, size_t number, gm_tile *tile);

/* The tile that evaluates another's lazy input into `to`.  It refers to
   `task`, which this fills in. */
gm_tile gm_evaluating_tile(const gm_tile *tile, const gm_view *to,
                           gm_task *task);

/* The memory that a task's tiles may take on a device.  What not even the
   smallest tile of an expression can do without, such as an array that it
   indexes by a list, comes on top of the setting if it would crowd that. */
size_t gm_memory_for(const gm_task *task, unsigned device, size_t setting);

/* Whether the backend needs a copy of one of the tile's views. */
bool gm_needs_copy(const gm_backend *backend, const gm_tile *tile,
                   const gm_view *view, bool is_output);

/* Sets the plan's tiles to the largest that are within its limit of cost, and
   on a device fit in its memory.  If none do, they are the smallest that the
   task allows. */
gm_slots gm_plan_tiles(gm_plan *plan, const gm_backend *backend);

#endif
