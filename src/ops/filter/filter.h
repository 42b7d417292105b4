/* The moving-window filter: the winner of each window, with its linear index,
   in any number of dimensions.  A tile is computed as a sequence of simple
   steps called stages, so a backend only has to implement each type of stage.
   footprint.h explains the window, its taps and its levels. */

#ifndef GM_OPS_FILTER_FILTER_H
#define GM_OPS_FILTER_FILTER_H

#include "ops/filter/footprint.h"
#include "ops/scan/levels.h"
#include "ops/task.h"

#ifdef __cplusplus
extern "C" {
#endif

/* `in` and `out` must have the shapes that gm_filter_shape gives. */
gm_task gm_filter_task(const gm_footprint *footprint, const gm_tap *taps,
                       gm_order order, const gm_view *in, const gm_view *out);

/* The stage that tries the taps.  Each output gets the best candidate among the
   taps that overlap the array, and the first tap wins a tie.  `in` has a page
   for each level, or is the array itself if there are no levels. */
typedef struct {
  gm_order order;
  gm_view in, out;
  double linear; /* as in gm_linear_index */
  gm_int128 fill;
  const gm_tap *tap;
  size_t tap_count, rank, run_dim;
  bool is_box;
  gm_filter_dim dim[GM_MAX_RANK];
  /* The offset of the array's first element in a page of `in`, and the strides
     from there.  The offset is not 0 in a level, which begins with the runs
     that start before the array. */
  ptrdiff_t origin, stride[GM_MAX_RANK];
} gm_taps;

/* The stage that replaces all the sweeps and taps, for a backend that can fuse
   them. */
typedef struct {
  gm_order order;
  gm_view in, out;
  double linear;
  gm_int128 fill;
  const gm_footprint *footprint;
  const gm_tap *tap;
} gm_fused;

/* The stage that corrects linear indices when a tile's input was copied without
   its gaps.  The earlier stages number the elements of that copy, starting at
   `linear`, and this stage turns those numbers into indices of the whole
   array. */
typedef struct {
  double *indices;
  size_t count;
  double linear;
  gm_view tile; /* the tile's input, with the whole array's strides */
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

/* One stage of a tile.  Exactly one of the pointers is not null. */
typedef struct {
  const gm_scan *scan;
  const gm_summary *summary;
  const gm_taps *taps;
  const gm_fused *fused;
  const gm_renumbering *renumbering;
} gm_stage;

/* A backend's function for running one stage.  It takes any memory that it
   needs from `workspace`, and does nothing else if that arena only measures. */
typedef void gm_stage_runner(gm_stage stage, gm_arena *workspace,
                             void *context);

/* Calls `run` for each stage of the tile in order.  The tile's views must have
   no gaps. */
void gm_run_stages(const gm_tile *tile, bool fuses, gm_arena *workspace,
                   gm_stage_runner *run, void *context);

/* Sets `footprint` to the task's footprint restricted to the tile, and returns
   the box of the input array that the tile reads. */
gm_box gm_cut_footprint(const gm_tile *tile, gm_footprint *footprint);

#ifdef __cplusplus
}
#endif

#endif
