#include "ops/filter/footprint.h"

#include <math.h>

enum {
  /* Taps are faster than a search along each dimension for two types of box.
     One spans several dimensions and has at most SMALL_AREA elements.  The
     other has at most POOLED_AREA elements, and strides so long that each input
     element lies in at most FEW_WINDOWS windows, as in pooling. */
  SMALL_AREA = 27,
  POOLED_AREA = 64,
  FEW_WINDOWS = 4,

  SHORT_RUN = 3,   /* runs up to this long get a tap for each element */
  LEVEL_TAPS = 12, /* computing a level takes as long as this many taps */
};

static bool is_left_alone(gm_filter_dim dim) {
  return dim.width == 1 && dim.stride == 1;
}

void gm_add_dimension(gm_footprint *footprint, gm_filter_dim dim) {
  if (is_left_alone(dim) && dim.extent == 1)
    return;
  gm_filter_dim *next = &footprint->dim[footprint->rank];
  if (is_left_alone(dim) && footprint->rank > 0 && is_left_alone(next[-1])) {
    next[-1].outputs = next[-1].extent *= dim.extent;
  } else {
    *next = dim;
    footprint->rank++;
  }
}

static uint32_t tap_length(size_t run) {
  return run <= SHORT_RUN ? 1
                          : UINT32_C(1) << (31 - __builtin_clz((uint32_t)run));
}

static gm_tap tap_at(const gm_footprint *footprint, size_t element,
                     uint32_t length) {
  gm_tap tap = {
      .length = length,
      .level = (uint32_t)__builtin_popcount(footprint->lengths & (length - 1))};
  for (size_t dim = 0; dim < footprint->rank; dim++) {
    tap.at[dim] = (uint32_t)(element % footprint->dim[dim].width);
    element /= footprint->dim[dim].width;
  }
  return tap;
}

typedef struct {
  size_t count;
  uint32_t lengths;
} tap_tally;

/* Covers each run of the window with taps and counts them.  It also writes them
   to `taps`, unless that is null. */
static tap_tally cover_runs(const gm_footprint *footprint, bool with_levels,
                            gm_tap *taps) {
  const bool *mask = footprint->mask;
  const size_t line = footprint->dim[footprint->run_dim].width;
  size_t area = 1;
  for (size_t dim = 0; dim < footprint->rank; dim++)
    area *= footprint->dim[dim].width;
  tap_tally tally = {0};
  for (size_t start = 0, end; start < area; start = gm_max(end, start + 1)) {
    const size_t line_end = (start / line + 1) * line;
    for (end = start; end < line_end && (!mask || mask[end]);)
      end++;
    const uint32_t length = with_levels ? tap_length(end - start) : 1;
    for (size_t next = start; next < end; next += length, tally.count++) {
      tally.lengths |= length;
      if (taps)
        taps[tally.count] =
            tap_at(footprint, gm_min(next, end - length), length);
    }
  }
  return tally;
}

void gm_finish_footprint(gm_footprint *footprint) {
  gm_filter_dim *dims = footprint->dim;
  /* Put a vector along the axis extent, as the other searches do. */
  const gm_filter_dim unit = {1, 1, 0, 1, 1};
  if (footprint->rank == 1) {
    dims[footprint->rank++] = dims[0];
    dims[0] = unit;
  }
  while (footprint->rank < GM_AXES)
    dims[footprint->rank++] = unit;

  double area = 1;
  double spacing = 1; /* input elements for each output */
  for (size_t dim = footprint->rank; dim-- > 0;) {
    area *= (double)dims[dim].width;
    spacing *= (double)dims[dim].stride;
    footprint->run_dim = dims[dim].width > 1 ? dim : footprint->run_dim;
  }
  const bool is_line = area == (double)dims[footprint->run_dim].width;
  footprint->has_taps =
      footprint->mask || (footprint->rank <= GM_MAX_RANK &&
                          ((area <= SMALL_AREA && !is_line) ||
                           area <= fmin(POOLED_AREA, FEW_WINDOWS * spacing)));
  if (!footprint->has_taps)
    return;

  const tap_tally plain = cover_runs(footprint, false, NULL);
  const tap_tally levelled = cover_runs(footprint, true, NULL);
  const double levels_cost = LEVEL_TAPS * __builtin_popcount(levelled.lengths) *
                             fmin(spacing, POOLED_AREA);
  const bool with_levels =
      footprint->mask &&
      (double)levelled.count + levels_cost < (double)plain.count;
  footprint->lengths = with_levels ? levelled.lengths : 0;
  footprint->tap_count = with_levels ? levelled.count : plain.count;
}

void gm_list_taps(const gm_footprint *footprint, gm_tap *taps) {
  cover_runs(footprint, footprint->lengths, taps);
}

gm_shape gm_filter_shape(const gm_footprint *footprint, bool outputs) {
  size_t extents[GM_AXES] = {1, 1, 1};
  for (size_t dim = 0; dim < footprint->rank; dim++)
    extents[gm_min(dim, GM_PAGES)] *=
        outputs ? footprint->dim[dim].outputs : footprint->dim[dim].extent;
  return (gm_shape){extents[GM_SLICES], extents[GM_ROWS], extents[GM_PAGES]};
}
