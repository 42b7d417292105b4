/* Breaks one tile of a filter into stages, and hands each to the backend.  A
   large box becomes a series of sweeps, each of which searches along one
   dimension.  Any other window becomes a sweep for each level, followed by the
   taps (see footprint.h).  A backend may fuse all of those into one stage. */

#include "ops/filter/filter.h"

/* A window that is at most this many strides wide is read whole for each
   output.  A wider one takes two sweeps. */
enum { FEW_STRIDES = 2 };

typedef struct {
  const gm_tile *tile;
  gm_footprint footprint;
  double linear; /* 0 if no indices are wanted */
  gm_arena *workspace;
  gm_stage_runner *run;
  void *context;
} stage_maker;

/* A search along one dimension.  `shape` is the input, viewed with that
   dimension as its axis. */
typedef struct {
  gm_shape shape;
  gm_filter_dim dim;
  bool is_interim; /* another sweep follows it */
} sweep;

static gm_view reshaped(const gm_view *packed, gm_shape shape) {
  gm_view view =
      gm_packed_view(packed->data, packed->element_type, packed->device, shape);
  view.indices = packed->indices;
  return view;
}

static gm_shape result_of(sweep s) {
  return gm_with_axis(s.shape, s.dim.outputs);
}

static gm_shape shape_along(const gm_footprint *footprint, size_t along) {
  gm_shape shape = {1, footprint->dim[along].extent, 1};
  for (size_t dim = 0; dim < footprint->rank; dim++)
    if (dim != along)
      *(dim < along ? &shape.inner : &shape.outer) *=
          footprint->dim[dim].extent;
  return shape;
}

static void run_sweep(const stage_maker *s, sweep along, const gm_view *from,
                      const gm_view *to) {
  const gm_order order = s->tile->task->order;
  const gm_view in = reshaped(from, along.shape);
  const gm_view out = reshaped(to, result_of(along));
  const gm_filter_dim dim = along.dim;
  const gm_scan scan = {order,
                        in,
                        out,
                        dim.first,
                        dim.width,
                        .origin = 1,
                        .direction = 1,
                        .linear = s->linear,
                        .is_interim = along.is_interim};
  const gm_summary summary = {
      order,     in,         out,       dim.first,
      dim.width, dim.stride, s->linear, along.is_interim};
  s->run(dim.stride == 1 ? (gm_stage){.scan = &scan}
                         : (gm_stage){.summary = &summary},
         s->workspace, s->context);
}

/* Appends the sweeps for dimension `number`, and returns how many there are.  A
   window of width q * stride + r is the union of q windows of width stride + r
   that start a stride apart.  So one sweep finds the winners of those narrow
   windows, and a second takes a moving minimum over q of them. */
static size_t add_sweeps(gm_footprint *footprint, size_t number,
                         sweep *sweeps) {
  const gm_filter_dim dim = footprint->dim[number];
  const size_t parts = dim.width / dim.stride;
  sweeps[0] = (sweep){shape_along(footprint, number), dim, true};
  footprint->dim[number].extent = dim.outputs;
  if (dim.stride == 1 || parts <= FEW_STRIDES)
    return dim.stride > 1 || dim.width > 1;
  sweeps[0].dim.outputs += parts - 1;
  sweeps[0].dim.width = dim.stride + dim.width % dim.stride;
  sweeps[1] = (sweep){result_of(sweeps[0]),
                      {sweeps[0].dim.outputs, dim.outputs, 0, parts, 1},
                      true};
  return 2;
}

/* Dimensions are swept from the lowest up, so that a tie goes to the lowest
   linear index.  Dimensions of width 1 only subsample and compare nothing, so
   they go first to shrink the array. */
static void sweep_box(stage_maker *s) {
  sweep sweeps[2 * GM_MAX_FILTER_RANK];
  size_t count = 0;
  for (size_t compares = 0; compares < 2; compares++)
    for (size_t dim = 0; dim < s->footprint.rank; dim++)
      if ((s->footprint.dim[dim].width > 1) == compares)
        count += add_sweeps(&s->footprint, dim, sweeps + count);

  sweeps[count - 1].is_interim = false;
  size_t max_elements[2] = {0};
  for (size_t k = 0; k + 1 < count; k++)
    max_elements[k % 2] =
        gm_max(max_elements[k % 2], gm_elements(result_of(sweeps[k])));
  gm_view between[2];
  for (size_t k = 0; k < 2; k++)
    between[k] =
        gm_arena_alloc_view(s->workspace, s->tile->out[0].element_type,
                            (gm_shape){1, max_elements[k], 1}, s->linear > 0);
  for (size_t k = 0; k < count; k++)
    run_sweep(s, sweeps[k], k == 0 ? &s->tile->in[0] : &between[(k - 1) % 2],
              k + 1 == count ? &s->tile->out[0] : &between[k % 2]);
}

/* Computes each level into a page of `levels`.  Returns how many elements
   before the array's start the longest tap can begin. */
static size_t make_levels(const stage_maker *s, gm_view *levels) {
  const gm_footprint *footprint = &s->footprint;
  const size_t overhang =
      ((size_t)1 << (31 - __builtin_clz(footprint->lengths))) - 1;
  const gm_shape shape = shape_along(footprint, footprint->run_dim);
  sweep along = {
      shape,
      {shape.axis, shape.axis + overhang, -(ptrdiff_t)overhang, 1, 1},
      false};
  *levels = gm_arena_alloc_view(
      s->workspace, levels->element_type,
      (gm_shape){1, gm_elements(result_of(along)),
                 (size_t)__builtin_popcount(footprint->lengths)},
      s->linear > 0);
  for (size_t page = 0; page < levels->extent[GM_PAGES]; along.dim.width *= 2)
    if (footprint->lengths & along.dim.width) {
      const gm_view level = gm_only_measures(s->workspace)
                                ? *levels
                                : gm_view_in(levels, (gm_box){.page = page});
      run_sweep(s, along, &s->tile->in[0], &level);
      page++;
    }
  return overhang;
}

static void try_taps(const stage_maker *s) {
  const gm_tile *tile = s->tile;
  const gm_footprint *footprint = &s->footprint;
  gm_taps taps = {tile->task->order,    tile->in[0],
                  tile->out[0],         s->linear,
                  tile->task->fill,     tile->in[1].data,
                  footprint->tap_count, footprint->rank,
                  footprint->run_dim,   .is_box = !footprint->mask};
  const size_t overhang = footprint->lengths ? make_levels(s, &taps.in) : 0;
  for (size_t dim = 0, stride = 1; dim < footprint->rank; dim++) {
    taps.dim[dim] = footprint->dim[dim];
    taps.stride[dim] = (ptrdiff_t)stride;
    stride *= taps.dim[dim].extent + (dim == taps.run_dim ? overhang : 0);
  }
  taps.origin = (ptrdiff_t)overhang * taps.stride[taps.run_dim];
  s->run((gm_stage){.taps = &taps}, s->workspace, s->context);
}

static void run_fused(const stage_maker *s) {
  const gm_tile *tile = s->tile;
  const gm_fused fused = {tile->task->order, tile->in[0],      tile->out[0],
                          s->linear,         tile->task->fill, &s->footprint,
                          tile->in[1].data};
  s->run((gm_stage){.fused = &fused}, s->workspace, s->context);
}

void gm_run_stages(const gm_tile *tile, bool fuses, gm_arena *workspace,
                   gm_stage_runner *run, void *context) {
  const gm_view *array = &tile->task->in[0];
  const gm_view *out = &tile->out[0];
  stage_maker s = {tile, .workspace = workspace, .run = run,
                   .context = context};
  const gm_box box = gm_cut_footprint(tile, &s.footprint);
  if (out->indices)
    s.linear = 1 + (double)gm_offset(array, box.slice, box.row, box.page);
  if (fuses)
    run_fused(&s);
  else if (s.footprint.has_taps)
    try_taps(&s);
  else
    sweep_box(&s);

  const gm_renumbering renumbering = {out->indices, gm_stored_elements(out),
                                      s.linear, gm_view_in(array, box)};
  if (out->indices && !gm_is_packed(&renumbering.tile))
    run((gm_stage){.renumbering = &renumbering}, workspace, context);
}
