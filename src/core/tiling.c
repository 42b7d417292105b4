#include "core/tiling.h"

gm_tiling gm_tiling_of(gm_shape whole, gm_tile_limits limits) {
  const size_t widest =
      gm_least(whole.stride, gm_least(limits.slices, limits.elements));
  gm_shape tile = {.count = 1};
  tile.stride =
      gm_least(widest, gm_most(limits.elements / whole.length, limits.run));
  tile.length = gm_least(whole.length, limits.elements / tile.stride);
  if (tile.stride == whole.stride && tile.length == whole.length)
    tile.count =
        gm_least(whole.count, gm_least(limits.elements / gm_elements(tile),
                                       limits.slices / tile.stride));
  return (gm_tiling){whole, tile};
}

size_t gm_tile_count(const gm_tiling *tiling) {
  return gm_ceil_div(tiling->whole.stride, tiling->tile.stride) *
         gm_ceil_div(tiling->whole.length, tiling->tile.length) *
         gm_ceil_div(tiling->whole.count, tiling->tile.count);
}

gm_tile gm_tile_at(const gm_tiling *tiling, size_t number) {
  const gm_shape whole = tiling->whole;
  const gm_shape most = tiling->tile;
  const size_t down = gm_ceil_div(whole.length, most.length);
  const size_t across = gm_ceil_div(whole.stride, most.stride);
  const size_t row = number % down * most.length;
  const size_t slice = number / down % across * most.stride;
  const size_t page = number / down / across * most.count;
  return (gm_tile){slice,
                   row,
                   page,
                   {gm_least(most.stride, whole.stride - slice),
                    gm_least(most.length, whole.length - row),
                    gm_least(most.count, whole.count - page)}};
}

gm_source gm_tile_source(const gm_source *whole, gm_tile tile) {
  gm_source part = *whole;
  part.shape = tile.shape;
  for (size_t k = 0; k < gm_operands(whole); k++) {
    gm_operand *operand = &part.operand[k];
    const size_t first = tile.slice * operand->step.stride +
                         tile.row * operand->step.length +
                         tile.page * operand->step.count;
    operand->data =
        (const char *)operand->data + first * gm_element_bytes(operand->kind);
  }
  return part;
}
