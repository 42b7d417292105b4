#include "graph/position.h"

#include <stdlib.h>

void gm_add_axis(gm_strided_map *map, size_t extent, ptrdiff_t stride) {
  if (extent == 1)
    return;
  gm_axis *last = map->axes > 0 ? &map->axis[map->axes - 1] : NULL;
  if (last && stride == last->stride * (ptrdiff_t)last->extent)
    last->extent *= extent;
  else
    map->axis[map->axes++] = (gm_axis){extent, stride};
}

gm_strided_map gm_broadcast_map(gm_size from, gm_size to,
                                gm_axis room[GM_MAX_AXES]) {
  gm_strided_map map = {.axis = room};
  for (size_t dim = 0, stride = 1; dim < to.rank;
       stride *= gm_extent(from, dim++))
    gm_add_axis(&map, to.extents[dim],
                gm_extent(from, dim) == 1 ? 0 : (ptrdiff_t)stride);
  return map;
}

gm_position gm_loop_position(const gm_loop *loop) {
  gm_position position = {0};
  for (size_t dim = 0, stride = 1; dim < loop->rank;
       stride *= loop->extent[dim++])
    position.stride[dim] = loop->extent[dim] > 1 ? (ptrdiff_t)stride : 0;
  return position;
}

static gm_value_id emit(gm_ir *ir, gm_opcode code, gm_value_id a,
                        gm_value_id b) {
  return gm_emit(ir, code, GM_DOUBLE, a, b);
}

static gm_value_id scaled(gm_ir *ir, gm_value_id value, double factor) {
  return factor == 1
             ? value
             : emit(ir, GM_DO_MULTIPLY, value, gm_emit_constant(ir, factor));
}

static gm_value_id added(gm_ir *ir, gm_value_id sum, gm_value_id term) {
  return sum && term ? emit(ir, GM_DO_ADD, sum, term) : sum ? sum : term;
}

/* Emits the sum that the computed variables add to a position, times `factor`.
   Returns the null id, 0, if the position has none. */
static gm_value_id computed_part(gm_ir *ir, const gm_position *position,
                                 size_t factor) {
  gm_value_id sum = 0;
  for (size_t k = 0; k < GM_MAX_COMPUTED && position->computed[k].value; k++)
    sum = added(ir, sum,
                scaled(ir, (gm_value_id)position->computed[k].value,
                       (double)position->stride[GM_FIRST_COMPUTED + k] *
                           (double)factor));
  return sum;
}

void gm_add_computed(gm_ir *ir, gm_position *position, gm_value_id value,
                     size_t limit, ptrdiff_t stride) {
  if (stride == 0 || limit == 1)
    return;
  ptrdiff_t *strides = position->stride + GM_FIRST_COMPUTED;
  size_t k = 0;
  while (k < GM_MAX_COMPUTED && position->computed[k].value)
    k++;
  if (k == GM_MAX_COMPUTED) {
    const gm_value_id all = computed_part(ir, position, 1);
    memset(position->computed, 0, sizeof position->computed);
    memset(strides, 0, GM_MAX_COMPUTED * sizeof *strides);
    position->computed[0].value = all;
    strides[0] = 1;
    k = 1;
  }
  position->computed[k].value = value;
  position->computed[k].limit = limit;
  strides[k] = stride;
}

static size_t limit_of(const gm_loop *loop, const gm_position *position,
                       size_t variable) {
  if (variable == GM_TERM_VARIABLE)
    return position->terms;
  return variable < GM_MAX_LOOP_RANK
             ? loop->extent[variable]
             : position->computed[variable - GM_FIRST_COMPUTED].limit;
}

/* The coordinates of one element along the map's axes. */
static void coordinates_of(const gm_strided_map *map, ptrdiff_t position,
                           ptrdiff_t *coordinates) {
  for (size_t k = 0; k + 1 < map->axes; k++) {
    coordinates[k] = position % (ptrdiff_t)map->axis[k].extent;
    position /= (ptrdiff_t)map->axis[k].extent;
  }
  coordinates[map->axes - 1] = position;
}

/* How much each coordinate changes when `variable` goes from 0 to 1. */
static void deltas_of(const gm_strided_map *map, const gm_position *position,
                      size_t variable, const ptrdiff_t *origin,
                      ptrdiff_t *deltas) {
  coordinates_of(map, position->offset + position->stride[variable], deltas);
  for (size_t k = 0; k < map->axes; k++)
    deltas[k] -= origin[k];
}

/* Assumes that every increment of a variable changes the coordinates by as much
   as the first.  That holds if no coordinate then leaves the range of its axis.
   Returns false, leaving `position` unchanged, if one might. */
static bool map_linearly(const gm_loop *loop, const gm_strided_map *map,
                         gm_position *position) {
  ptrdiff_t origin[GM_MAX_AXES];
  ptrdiff_t deltas[GM_MAX_AXES];
  double lowest[GM_MAX_AXES];
  double highest[GM_MAX_AXES];
  gm_position mapped = *position;
  mapped.offset = map->offset;
  coordinates_of(map, position->offset, origin);
  for (size_t k = 0; k < map->axes; k++) {
    lowest[k] = highest[k] = (double)origin[k];
    mapped.offset += origin[k] * map->axis[k].stride;
  }
  for (size_t variable = 0; variable < GM_VARIABLES; variable++) {
    if (position->stride[variable] == 0)
      continue;
    const size_t limit = limit_of(loop, position, variable);
    deltas_of(map, position, variable, origin, deltas);
    mapped.stride[variable] = 0;
    for (size_t k = 0; k < map->axes; k++) {
      (deltas[k] < 0 ? lowest : highest)[k] +=
          (double)deltas[k] * (double)(limit - 1);
      if (k + 1 < map->axes && (limit == 0 || lowest[k] < 0 ||
                                highest[k] >= (double)map->axis[k].extent))
        return false;
      mapped.stride[variable] += deltas[k] * map->axis[k].stride;
    }
  }
  *position = mapped;
  return true;
}

static void split_loop(gm_loop *loop, size_t dim, size_t inner) {
  for (size_t above = loop->rank++; above > dim; above--) {
    loop->extent[above] = loop->extent[above - 1];
    loop->searched[above] = loop->searched[above - 1];
  }
  loop->extent[dim] = inner;
  loop->extent[dim + 1] /= inner;
}

/* Looks for a loop that wraps around one of the map's axes a whole number of
   times, and splits it so that the inner loop covers one period. */
static bool split_some_loop(gm_loop *loop, bool keep_rows,
                            const gm_strided_map *map,
                            const gm_position *position) {
  ptrdiff_t origin[GM_MAX_AXES];
  ptrdiff_t deltas[GM_MAX_AXES];
  coordinates_of(map, position->offset, origin);
  for (size_t dim = 0; dim < loop->rank && loop->rank < GM_MAX_LOOP_RANK;
       dim++) {
    if (keep_rows && loop->searched[dim])
      continue;
    deltas_of(map, position, dim, origin, deltas);
    for (size_t k = 0; k + 1 < map->axes; k++) {
      const size_t delta = (size_t)labs(deltas[k]);
      const size_t period = delta > 0 && map->axis[k].extent % delta == 0
                                ? map->axis[k].extent / delta
                                : 1;
      if (period > 1 && period < loop->extent[dim] &&
          loop->extent[dim] % period == 0) {
        split_loop(loop, dim, period);
        return true;
      }
    }
  }
  return false;
}

static gm_load linear_part(const gm_position *position, size_t factor) {
  gm_load load = {.offset = position->offset * (ptrdiff_t)factor,
                  .term_stride =
                      position->stride[GM_TERM_VARIABLE] * (ptrdiff_t)factor};
  for (size_t dim = 0; dim < GM_MAX_LOOP_RANK; dim++)
    load.stride[dim] = position->stride[dim] * (ptrdiff_t)factor;
  return load;
}

/* Emits divisions that compute each coordinate at run time.  Positions are
   whole numbers below 2^53, so the floor of a rounded quotient is exact. */
static void map_by_arithmetic(gm_ir *ir, const gm_strided_map *map,
                              gm_position *position) {
  const gm_load linear = linear_part(position, 1);
  gm_value_id rest =
      added(ir, gm_emit_iota(ir, &linear), computed_part(ir, position, 1));
  *position = (gm_position){.offset = map->offset};
  for (size_t k = 0; k < map->axes; k++) {
    const gm_axis axis = map->axis[k];
    gm_value_id coordinate = rest;
    if (k + 1 < map->axes) {
      const gm_value_id extent = gm_emit_constant(ir, (double)axis.extent);
      rest = emit(ir, GM_DO_FLOOR, emit(ir, GM_DO_DIVIDE, rest, extent), 0);
      coordinate = emit(ir, GM_DO_SUBTRACT, coordinate,
                        emit(ir, GM_DO_MULTIPLY, rest, extent));
    }
    gm_add_computed(ir, position, coordinate, axis.extent, axis.stride);
  }
}

/* Removes the computed variables that the position no longer depends on. */
static void drop_unused(gm_ir *ir, gm_position *position) {
  const gm_position before = *position;
  memset(position->computed, 0, sizeof position->computed);
  for (size_t k = 0; k < GM_MAX_COMPUTED; k++)
    position->stride[GM_FIRST_COMPUTED + k] = 0;
  for (size_t k = 0; k < GM_MAX_COMPUTED; k++)
    gm_add_computed(ir, position, (gm_value_id)before.computed[k].value,
                    before.computed[k].limit,
                    before.stride[GM_FIRST_COMPUTED + k]);
}

bool gm_map_position(gm_ir *ir, bool keep_rows, const gm_strided_map *map,
                     gm_position *position) {
  if (map->axes == 0)
    *position = (gm_position){.offset = map->offset};
  else if (map_linearly(&ir->loop, map, position))
    drop_unused(ir, position);
  else if (split_some_loop(&ir->loop, keep_rows, map, position))
    return false;
  else
    map_by_arithmetic(ir, map, position);
  return true;
}

gm_value_id gm_emit_load_at(gm_ir *ir, gm_access access, size_t parts,
                            const gm_position *position) {
  const gm_load linear = linear_part(position, parts);
  access.load.offset += linear.offset;
  memcpy(access.load.stride, linear.stride, sizeof linear.stride);
  access.load.term_stride = linear.term_stride;
  access.storage.terms = linear.term_stride ? (uint32_t)position->terms : 0;
  return gm_emit_load(ir, access, computed_part(ir, position, parts));
}
