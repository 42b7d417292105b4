/* Tracks which element of an array each iteration of a loop nest reads.

   Broadcasting, indexing, reshaping and permuting all map the position of an
   element, counted in column-major order, to a position in their operand.
   While a position is linear in the loop counters, a load needs only strides.
   Otherwise the program computes the position at run time. */

#ifndef GM_GRAPH_POSITION_H
#define GM_GRAPH_POSITION_H

#include "base/size.h"
#include "ir/builder.h"

/* An array has at most 2^53 elements, so at most 53 of its dimensions can be
   longer than 1. */
enum { GM_MAX_AXES = 53 };

/* One dimension of an array, with its stride in the array that it maps to. */
typedef struct {
  size_t extent;
  ptrdiff_t stride;
} gm_axis;

/* Maps the positions of one array to those of another.  The product of the
   extents is the first array's number of elements. */
typedef struct {
  ptrdiff_t offset;
  size_t axes;
  gm_axis *axis;
} gm_strided_map;

/* Appends a dimension, or joins it to the previous one if the two are
   contiguous. */
void gm_add_axis(gm_strided_map *map, size_t extent, ptrdiff_t stride);

/* The map for an operand of size `from` that is broadcast to size `to`. */
gm_strided_map gm_broadcast_map(gm_size from, gm_size to,
                                gm_axis room[GM_MAX_AXES]);

static inline bool gm_is_contiguous(const gm_strided_map *map) {
  return map->axes == 0 || (map->axes == 1 && map->axis[0].stride == 1);
}

enum {
  GM_TERM_VARIABLE = GM_MAX_LOOP_RANK,
  GM_FIRST_COMPUTED,
  GM_MAX_COMPUTED = 3,
  GM_VARIABLES = GM_FIRST_COMPUTED + GM_MAX_COMPUTED
};

/* A position is an offset plus a multiple of each variable.  The variables are
   the loop counters, the number of the term in a fold, and then values that the
   program computes.  The struct has no padding, so two positions can be
   compared with memcmp. */
typedef struct {
  ptrdiff_t offset, stride[GM_VARIABLES];
  size_t terms; /* in the fold; 0 outside one */
  struct {
    size_t value; /* a gm_value_id */
    size_t limit; /* the value is in [0, limit); 0 if no bound is known */
  } computed[GM_MAX_COMPUTED];
} gm_position;

/* The position that equals the iteration's number in column-major order. */
gm_position gm_loop_position(const gm_loop *loop);

/* Adds `stride` times `value`, which the program computes and which is less
   than `limit`. */
void gm_add_computed(gm_ir *ir, gm_position *position, gm_value_id value,
                     size_t limit, ptrdiff_t stride);

/* Applies the map to `position`.  If splitting one loop in two could keep the
   position linear, this splits that loop of `ir` instead and returns false.
   The caller must then discard what it has emitted and start again.  With
   `keep_rows`, no searched loop is split. */
bool gm_map_position(gm_ir *ir, bool keep_rows, const gm_strided_map *map,
                     gm_position *position);

/* Emits a load from an array whose elements are `parts` real numbers each (2 if
   complex).  `access` identifies the array, and its offset selects the real or
   the imaginary part. */
gm_value_id gm_emit_load_at(gm_ir *ir, gm_access access, size_t parts,
                            const gm_position *position);

#endif
