/* Bringing the arrays that a program reads to where it runs.  Of an array that
   is elsewhere, each tile gets a copy of just the region that it reads. */

#ifndef GM_RUNTIME_BINDING_H
#define GM_RUNTIME_BINDING_H

#include "runtime/executor.h"

/* The bytes of each load's region, or 0, for this box of an expression.  They
   depend only on its shape.  Returns their sum. */
size_t gm_region_bytes(const gm_compiled *expression, gm_shape shape,
                       unsigned card, size_t bytes[GM_MAX_LOADS]);

typedef struct {
  gm_program program;
  gm_view copied[GM_MAX_LOADS]; /* the regions that the workspace now holds */
  uint32_t fault;               /* unless the workspace has one */
} gm_binding;

/* Makes the binding's program fit to run on a tile.  `room` has the
   bytes for each load, which follow one another from `memory`. */
gm_status gm_bind(gm_binding *binding, const gm_runtime *runtime,
                  const gm_tile *tile, char *memory,
                  const size_t room[GM_MAX_LOADS]);

#endif
