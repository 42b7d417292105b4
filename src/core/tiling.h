/* Cutting a shape into tiles.  A tile is whole pages or a rectangle of one
   page, so its winners are neighbours in the result. */

#ifndef GM_CORE_TILING_H
#define GM_CORE_TILING_H

#include "core/source.h"

typedef struct {
  size_t elements, slices; /* the most in a tile */
  size_t run; /* rather than cut rows shorter than this, cut the slices */
} gm_tile_limits;

typedef struct {
  gm_shape whole, tile;
} gm_tiling;

typedef struct {
  size_t slice, row, page; /* of its first element */
  gm_shape shape;
} gm_tile;

gm_tiling gm_tiling_of(gm_shape whole, gm_tile_limits limits);

size_t gm_tile_count(const gm_tiling *tiling);

/* In the order of their numbers, tiles take each slice from first to last. */
gm_tile gm_tile_at(const gm_tiling *tiling, size_t number);

/* The tile's part of `whole`. */
gm_source gm_tile_source(const gm_source *whole, gm_tile tile);

#endif
