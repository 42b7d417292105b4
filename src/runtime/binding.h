/* Binding a program to its arrays on the device, or host, where it runs.  If an
   array lives elsewhere, each tile gets a copy of just the part that the tile
   reads, which is called a region.  The region of a lazy matrix product is
   computed instead of copied. */

#ifndef GM_RUNTIME_BINDING_H
#define GM_RUNTIME_BINDING_H

#include "ops/task.h"

/* The regions that a box needs, whatever its position. */
typedef struct {
  size_t bytes[GM_MAX_LOADS]; /* the most in any stage; 0 if there is none */
  size_t copied_bytes, computed_bytes;
  size_t panels; /* of all the matrix products */
} gm_regions;

gm_regions gm_regions_of(const gm_compiled *expression, gm_shape shape,
                         unsigned device);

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

/* A region, and the place in the workspace where the program expects it.  For a
   matrix product, `from.first` is the first column. */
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
