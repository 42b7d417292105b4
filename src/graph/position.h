/* Which element of an array each iteration of a loop nest reads.

   Broadcasting, indexing, reshaping and permuting all map the position of an
   element, counted in column-major order, to a position in their operand.  As
   long as a position stays linear in the loop counters, a load needs only
   strides.  Where it does not, the program computes it. */

#ifndef GM_GRAPH_POSITION_H
#define GM_GRAPH_POSITION_H

#include "base/size.h"
#include "ir/builder.h"

/* No array that can be indexed has more dimensions that are longer than 1. */
enum { GM_MAX_AXES = 53 };

/* One dimension of an array, and how far a step along it moves in another. */
typedef struct {
  size_t extent;
  ptrdiff_t stride;
} gm_axis;

/* From the positions of one array to those of another.  The product of the
   extents is the first array's number of elements. */
typedef struct {
  ptrdiff_t offset;
  size_t axes;
  gm_axis *axis;
} gm_strided_map;

/* Adds the next dimension, and joins it to the last if it continues that. */
void gm_add_axis(gm_strided_map *map, size_t extent, ptrdiff_t stride);

/* For an operand of size `from` that is broadcast to `to`. */
gm_strided_map gm_broadcast_map(gm_size from, gm_size to,
                                gm_axis room[GM_MAX_AXES]);

static inline bool gm_is_contiguous(const gm_strided_map *map) {
  return map->axes == 0 || (map->axes == 1 && map->axis[0].stride == 1);
}

enum { GM_MAX_COMPUTED = 3, GM_VARIABLES = GM_MAX_LOOP_RANK + GM_MAX_COMPUTED };

/* An offset, plus a multiple of each variable.  The variables are the loop
   counters, and then some values that the program computes.  There is no
   padding, so two positions can be compared by their bytes. */
typedef struct {
  ptrdiff_t offset, stride[GM_VARIABLES];
  struct {
    size_t value; /* a gm_value_id */
    size_t limit; /* it lies from 0 to below this; 0 if that is not known */
  } computed[GM_MAX_COMPUTED];
} gm_position;

/* That of the loop's own iteration. */
gm_position gm_loop_position(const gm_loop *loop);

/* Adds `stride` times a value of the program, which is below `limit`. */
void gm_add_computed(gm_ir *ir, gm_position *position, gm_value_id value,
                     size_t limit, ptrdiff_t stride);

/* Takes `position` through the map.  If it could stay linear with one of the
   loops split in two, this splits that loop of `ir` instead and returns false;
   all that was emitted is then useless.  With `keep_rows`, no searched loop is
   split. */
bool gm_map_position(gm_ir *ir, bool keep_rows, const gm_strided_map *map,
                     gm_position *position);

/* Loads the element at a position of an array whose elements are `parts` real
   numbers each.  `access` has the array, and the part's number as its
   offset. */
gm_value_id gm_emit_load_at(gm_ir *ir, gm_access access, size_t parts,
                            const gm_position *position);

#endif
