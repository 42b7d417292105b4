/* The filter: the winner of a window in any number of dimensions, with its
   linear index.  A tile is done in stages, which are all that a backend has to
   know. */

#ifndef GM_OPS_FILTER_FILTER_H
#define GM_OPS_FILTER_FILTER_H

#include "ops/filter/footprint.h"
#include "ops/scan/levels.h"
#include "ops/task.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The views have the footprint's shapes. */
gm_task gm_filter_task(const gm_footprint *footprint, const gm_tap *taps,
                       gm_order order, const gm_view *in, const gm_view *out);

/* Each output gets the first best of its taps that touch the array.  `in` has a
   page for each level, or is the array itself. */
typedef struct {
  gm_order order;
  gm_view in, out;
  double linear; /* as in gm_linear_index */
  gm_int128 fill;
  const gm_tap *tap;
  size_t tap_count, rank, run_dim;
  bool is_box;
  gm_filter_dim dim[GM_MAX_RANK];
  /* Of the array's first element in a level, which begins with the lines that
     hang over its start; and the steps from there. */
  ptrdiff_t origin, stride[GM_MAX_RANK];
} gm_taps;

/* Turns indices that count through a packed copy of a tile, from `linear`, into
   those of the whole array. */
typedef struct {
  double *indices;
  size_t count;
  double linear;
  gm_view tile; /* in the array */
} gm_renumbering;

GM_INLINE void gm_renumber(const gm_renumbering *stage, size_t k) {
  if (stage->indices[k] == 0)
    return;
  const gm_shape shape = gm_shape_of(&stage->tile);
  const size_t place = (size_t)(stage->indices[k] - stage->linear);
  const size_t row = place / shape.inner;
  stage->indices[k] =
      stage->linear + (double)gm_offset(&stage->tile, place % shape.inner,
                                        row % shape.axis, row / shape.axis);
}

/* One of these is not null. */
typedef struct {
  const gm_scan *scan;
  const gm_summary *summary;
  const gm_taps *taps;
  const gm_renumbering *renumbering;
} gm_stage;

/* As a routine does, it takes what it needs from `workspace`, which may only
   count. */
typedef void gm_stage_runner(gm_stage stage, gm_arena *workspace,
                             void *context);

/* Of a tile whose views are packed. */
void gm_run_stages(const gm_tile *tile, gm_arena *workspace,
                   gm_stage_runner *run, void *context);

/* A tile's own footprint, and its input's box in the array. */
gm_box gm_cut_footprint(const gm_tile *tile, gm_footprint *footprint);

#ifdef __cplusplus
}
#endif

#endif
