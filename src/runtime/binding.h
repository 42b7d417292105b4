/* Binding a program to its arrays on the device, or host, where it runs.  If an
   array lives elsewhere, each tile gets a copy of just the part that the tile
   reads, which is called a region. */

#ifndef GM_RUNTIME_BINDING_H
#define GM_RUNTIME_BINDING_H

#include "ops/task.h"

/* Sets `bytes` to the size of each load's region for a box of this shape, and
   returns their sum.  Each size is the maximum over all stages, or 0 if the
   load needs no copy.  The sizes do not depend on the box's position. */
size_t gm_region_bytes(const gm_compiled *expression, gm_shape shape,
                       unsigned device, size_t bytes[GM_MAX_LOADS]);

/* Each temporary has room for a tile of doubles. */
static inline size_t gm_temporary_bytes(gm_shape shape) {
  return gm_padded(gm_elements(shape) * sizeof(double));
}

/* The part of the workspace that holds an expression's regions and
   temporaries. */
typedef struct {
  unsigned device;
  char *regions;
  const size_t *region_bytes; /* for each load; the regions are consecutive */
  char *temporaries;
} gm_binding_memory;

/* A region, and the place in the workspace where the program expects it. */
typedef struct {
  gm_view to, from;
} gm_region_copy;

/* Copies the stage's program to `program`, with its loads adjusted for this
   box.  The caller must then carry out `copies` before running it.  `from.data`
   is null for a load that needs no copy. */
void gm_bind(const gm_program_stage *stage, gm_box box,
             const gm_binding_memory *memory, gm_program *program,
             gm_region_copy copies[GM_MAX_LOADS]);

/* Where a stage before the last leaves its result for this box. */
gm_view gm_temporary_of(const gm_program_stage *stage, gm_box box,
                        const gm_binding_memory *memory);

#endif
