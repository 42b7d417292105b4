/* Bringing the arrays that a program reads to where it runs.  Of an array that
   is elsewhere, each tile gets a copy of just the region that it reads. */

#ifndef GM_RUNTIME_BINDING_H
#define GM_RUNTIME_BINDING_H

#include "ops/task.h"

/* The bytes of each load's region, or 0, for this box of an expression: the
   most in any stage.  They depend only on the box's shape.  Returns their
   sum. */
size_t gm_region_bytes(const gm_compiled *expression, gm_shape shape,
                       unsigned device, size_t bytes[GM_MAX_LOADS]);

/* Each temporary has room for a tile of doubles. */
static inline size_t gm_temporary_bytes(gm_shape shape) {
  return gm_padded(gm_elements(shape) * sizeof(double));
}

/* A part of the workspace where a tile's expression finds its arrays. */
typedef struct {
  unsigned device;
  char *regions;
  const size_t *region_bytes; /* for each load; they follow one another */
  char *temporaries;
} gm_binding_memory;

/* A region, and the place in the workspace where the program expects it. */
typedef struct {
  gm_view to, from;
} gm_region_copy;

/* Makes `program` the stage's own, fit to run on this box once the caller has
   made the copies.  Where a load needs none, `from.data` is null. */
void gm_bind(const gm_program_stage *stage, gm_box box,
             const gm_binding_memory *memory, gm_program *program,
             gm_region_copy copies[GM_MAX_LOADS]);

/* Where a stage before the last leaves its result for this box. */
gm_view gm_temporary_of(const gm_program_stage *stage, gm_box box,
                        const gm_binding_memory *memory);

#endif
