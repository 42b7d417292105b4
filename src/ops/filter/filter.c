/* The task's domain is the extents of the output in its first two dimensions
   and its last.  Tiles are never cut along the dimensions in between. */

#include "ops/filter/filter.h"

enum {
  /* The cost of the stages for each input element, where copying a byte costs
     1.  It keeps the host's tiles small enough that the results of one stage
     are still in the cache for the next. */
  STAGES_COST = 96,
  /* A halo is the input that a tile reads beyond its own outputs.  Trying this
     many taps takes as long as reading the halo once more, so the halo matters
     less for a window with many taps. */
  HALO_TAPS = 256,
};

/* Restricts `dim` to `outputs` outputs from number `output`, and returns the
   first input position to read for them.  At the array's ends the input range
   shifts inwards instead of shrinking, so that tiles of one size need the same
   memory. */
static size_t cut_dim(gm_filter_dim *dim, size_t output, size_t outputs) {
  const ptrdiff_t first = dim->first + (ptrdiff_t)(output * dim->stride);
  const size_t extent =
      gm_min((outputs - 1) * dim->stride + dim->width, dim->extent);
  const size_t start =
      gm_min(first < 0 ? 0 : (size_t)first, dim->extent - extent);
  *dim = (gm_filter_dim){extent, outputs, first - (ptrdiff_t)start, dim->width,
                         dim->stride};
  return start;
}

gm_box gm_cut_footprint(const gm_tile *tile, gm_footprint *footprint) {
  *footprint = *(const gm_footprint *)tile->task->arguments;
  gm_filter_dim *last = &footprint->dim[footprint->rank - 1];
  const size_t pages = gm_filter_shape(footprint, false).outer / last->extent;
  gm_box box = tile->box;
  box.slice = cut_dim(&footprint->dim[GM_SLICES], box.slice, box.shape.inner);
  box.row = cut_dim(&footprint->dim[GM_ROWS], box.row, box.shape.axis);
  box.page = cut_dim(last, box.page, box.shape.outer) * pages;
  box.shape = gm_filter_shape(footprint, false);
  return box;
}

static void cut(gm_tile *tile) {
  const gm_task *task = tile->task;
  gm_footprint own;
  tile->in[0] = gm_view_in(&task->in[0], gm_cut_footprint(tile, &own));
  tile->in[1] = task->in[1];
  gm_box box = tile->box;
  box.page *= task->out[0].extent[GM_PAGES] / task->domain.outer;
  box.shape = gm_filter_shape(&own, true);
  tile->out[0] = gm_view_in(&task->out[0], box);
}

static size_t cost(const gm_tile *tile) {
  const gm_footprint *footprint = tile->task->arguments;
  /* Each level of a mask takes half as much memory as the sweeps of a box. */
  const double stages =
      footprint->has_taps ? __builtin_popcount(footprint->lengths) / 2.0 : 1;
  const double computing =
      ((double)gm_stored_elements(&tile->in[0]) * stages * STAGES_COST +
       (double)gm_stored_elements(&tile->out[0]) *
           (double)footprint->tap_count) /
      gm_speedup(tile->plan);
  return gm_reading_cost(tile->plan, &tile->in[0]) +
         gm_output_cost(&tile->out[0]) + gm_as_cost(computing);
}

static size_t halo_of(const gm_footprint *footprint, size_t number) {
  const gm_filter_dim dim = footprint->dim[number];
  const size_t reach = gm_min(dim.width, dim.extent) - 1;
  return reach / dim.stride / (1 + footprint->tap_count / HALO_TAPS);
}

gm_task gm_filter_task(const gm_footprint *footprint, const gm_tap *taps,
                       gm_order order, const gm_view *in, const gm_view *out) {
  static const gm_operation filter = {
      GM_ROUTINE_filter, .has_linear_indices = true, .cut = cut, .cost = cost};
  const size_t last = footprint->rank - 1;
  const size_t tap_words =
      footprint->tap_count * sizeof *taps / sizeof(uint32_t);
  gm_task task = gm_plain_task(&filter, order, in, out);
  task.arguments = footprint;
  if (tap_words > 0)
    task.in[1] =
        gm_packed_view(taps, GM_INT32, GM_HOST, (gm_shape){tap_words, 1, 1});
  task.domain.outer = footprint->dim[last].outputs;
  task.tile_limits.inner = SIZE_MAX; /* a tile without gaps needs no copy */
  task.tile_limits.halo =
      (gm_shape){halo_of(footprint, GM_SLICES), halo_of(footprint, GM_ROWS),
                 halo_of(footprint, last)};
  task.work += (double)gm_stored_elements(out) * (double)footprint->tap_count;
  return task;
}
