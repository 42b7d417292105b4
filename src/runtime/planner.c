#include "runtime/planner.h"

#include <math.h>

#include "ops/evaluate.h"
#include "runtime/binding.h"

/* Thresholds for a tile's extent, in multiples of its halo (how far it reads
   beyond its own box). */
static const double many_halos = 6, few_halos = 2, min_halos = 0.125;

/* A tile computes at most this many panels of matrix products, if it can be
   cut so. */
enum { MAX_PANELS = 5 };

void gm_cut_tile(const gm_plan *plan, size_t number, gm_tile *tile) {
  tile->task = plan->task;
  tile->plan = plan;
  tile->program = plan->program;
  tile->unfinished = false;
  tile->box = gm_box_at(&plan->tiles, number);
  for (size_t k = 0; k < GM_MAX_VIEWS; k++)
    tile->in[k] = tile->out[k] = (gm_view){0};
  plan->task->operation->cut(tile);
}

gm_tile gm_evaluating_tile(const gm_tile *tile, const gm_view *to,
                           gm_task *task) {
  const gm_view *in = gm_lazy_input(tile);
  *task = gm_evaluate_task(tile->task->expression, in, to);
  return (gm_tile){task,  tile->plan, {.shape = task->domain},
                   {*in}, {*to},      tile->program,
                   false};
}

static gm_regions min_regions(const gm_task *task, unsigned device) {
  return gm_regions_of(task->expression, (gm_shape){1, 1, 1}, device);
}

size_t gm_memory_for(const gm_task *task, unsigned device, size_t setting) {
  const size_t min_bytes =
      task->expression ? min_regions(task, device).copied_bytes : 0;
  return min_bytes > setting / 4 ? setting + 2 * min_bytes : setting;
}

bool gm_needs_copy(const gm_backend *backend, const gm_tile *tile,
                   const gm_view *view, bool is_output) {
  const gm_routine_number routine = tile->task->operation->routine;
  if (view->is_lazy)
    return !backend->runs_program(tile->task);
  return view->data && routine != GM_NO_ROUTINE &&
         (view->device != tile->plan->device ||
          (backend->needs_packed(routine, is_output) && !gm_is_packed(view)));
}

size_t gm_layout_bytes(const gm_workspace_layout *layout) {
  if (layout->routine == SIZE_MAX)
    return SIZE_MAX;
  size_t bytes =
      gm_padded(layout->routine) + layout->temporaries + layout->outputs;
  for (size_t k = 0; k < GM_MAX_VIEWS; k++)
    bytes += layout->in[k];
  for (size_t k = 0; k < GM_MAX_LOADS; k++)
    bytes += layout->regions[k];
  return bytes;
}

typedef struct {
  gm_workspace_layout layout;
  size_t cost, panels, panel_bytes;
} tile_needs;

static void add_expression_needs(tile_needs *needs, const gm_backend *backend,
                                 const gm_tile *tile) {
  const gm_compiled *expression = tile->task->expression;
  const gm_view *in = gm_lazy_input(tile);
  const unsigned device = tile->plan->device;
  gm_workspace_layout *layout = &needs->layout;
  const gm_regions regions = gm_regions_of(expression, gm_shape_of(in), device);
  const size_t copied = regions.copied_bytes;
  needs->panels = gm_max(needs->panels, regions.panels);
  needs->panel_bytes = gm_max(needs->panel_bytes, regions.computed_bytes);
  for (size_t k = 0; k < GM_MAX_LOADS; k++)
    layout->regions[k] = gm_max(layout->regions[k], regions.bytes[k]);
  if (expression->stages > 1 || !backend->runs_program(tile->task)) {
    gm_task task;
    const gm_tile evaluating = gm_evaluating_tile(tile, in, &task);
    layout->routine =
        gm_max(layout->routine, backend->workspace_bytes(&evaluating));
  }

  /* Cap the count to avoid overflow.  A tile this large is rejected anyway. */
  const size_t elements = gm_min(gm_stored_elements(in), (size_t)1 << 40);
  layout->temporaries = gm_max(
      layout->temporaries,
      expression->temporaries * gm_temporary_bytes((gm_shape){elements, 1, 1}));
  const size_t computing = gm_as_cost(
      (double)elements * (double)expression->cost / gm_speedup(tile->plan));
  /* No tile can copy less than the smallest tile's regions, and a tile that
     straddles a boundary may copy twice that.  Smaller tiles would not save
     this part, so it is left out of the cost. */
  const size_t unavoidable =
      copied ? gm_min(copied, 2 * min_regions(tile->task, device).copied_bytes)
             : 0;
  needs->cost = gm_max(
      needs->cost,
      gm_max(computing, gm_transfer_cost(tile->plan, copied - unavoidable)));
}

static void add_needs(tile_needs *needs, const gm_backend *backend,
                      const gm_tile *tile) {
  gm_workspace_layout *layout = &needs->layout;
  gm_arena outputs = {0};
  for (size_t k = 0; k < GM_MAX_VIEWS; k++) {
    gm_arena input = {0};
    if (gm_needs_copy(backend, tile, &tile->in[k], false))
      gm_arena_alloc_like(&input, &tile->in[k]);
    if (gm_needs_copy(backend, tile, &tile->out[k], true))
      gm_arena_alloc_like(&outputs, &tile->out[k]);
    layout->in[k] = gm_max(layout->in[k], input.used);
  }
  layout->outputs = gm_max(layout->outputs, outputs.used);
  if (tile->task->operation->routine != GM_NO_ROUTINE)
    layout->routine = gm_max(layout->routine, backend->workspace_bytes(tile));
  needs->cost = gm_max(needs->cost, tile->task->operation->cost(tile));
  if (tile->task->expression)
    add_expression_needs(needs, backend, tile);
}

/* Returns the maximum needs over the tiles of this shape, by measuring the last
   two along each axis.  The last tile may be smaller than the one before it and
   yet need more: with fewer slices to share out, a kernel may split them and
   store summaries. */
static tile_needs needs_of(gm_plan *plan, const gm_backend *backend,
                           gm_shape shape) {
  plan->tiles.box = shape;
  const gm_shape counts = gm_boxes_along(&plan->tiles);
  tile_needs needs = {0};
  gm_tile tile;
  for (size_t page = gm_max(counts.outer, 2) - 2; page < counts.outer; page++)
    for (size_t slice = gm_max(counts.inner, 2) - 2; slice < counts.inner;
         slice++)
      for (size_t row = gm_max(counts.axis, 2) - 2; row < counts.axis; row++) {
        gm_cut_tile(plan, (page * counts.inner + slice) * counts.axis + row,
                    &tile);
        add_needs(&needs, backend, &tile);
      }
  return needs;
}

/* Halves the highest axis that stays `many_halos` long, or else the one that is
   longest relative to its halo.  A tile that is short relative to its halo
   rereads much of the input, which is accepted only when memory is lacking. */
static bool halve_within_halo(gm_shape *shape, gm_shape halo,
                              bool lacks_memory) {
  size_t *const extents[] = {&shape->inner, &shape->axis, &shape->outer};
  const size_t halos[] = {halo.inner, halo.axis, halo.outer};
  size_t *chosen = NULL;
  double best = lacks_memory ? min_halos : few_halos;
  for (size_t axis = 0; axis < GM_AXES; axis++) {
    const double left =
        fmin((double)*extents[axis] / 2 / (double)halos[axis], many_halos);
    if (*extents[axis] > 1 && left >= best) {
      chosen = extents[axis];
      best = left;
    }
  }
  if (chosen)
    *chosen = gm_ceil_div(*chosen, 2);
  return chosen;
}

/* The exception is a large mask on a device, whose time goes into the results
   and not into the rereading.  Such a launch would otherwise take seconds. */
static bool halve_costly_results(gm_plan *plan, const gm_backend *backend,
                                 gm_shape *shape) {
  gm_shape half = *shape;
  if (plan->device == GM_HOST ||
      !halve_within_halo(&half, plan->task->tile_limits.halo, true) ||
      needs_of(plan, backend, half).cost >
          needs_of(plan, backend, *shape).cost / 5 * 3)
    return false;
  *shape = half;
  return true;
}

/* Halves one extent of `shape`, or returns false if the task's limits allow
   none.  Pages are halved first, so a tile is whole pages or a rectangle of one
   page.  `excess_bytes` is the tile's workspace size if that is too large, and
   otherwise 0.  Halving the rows is then preferred only if it saves a quarter
   of those bytes. */
static bool halve(gm_plan *plan, const gm_backend *backend, gm_shape *shape,
                  size_t excess_bytes) {
  const gm_tile_limits tile_limits = plan->task->tile_limits;
  if (tile_limits.halo.inner || tile_limits.halo.axis || tile_limits.halo.outer)
    return halve_within_halo(shape, tile_limits.halo, excess_bytes > 0) ||
           halve_costly_results(plan, backend, shape);
  if (shape->outer > 1) {
    shape->outer = gm_ceil_div(shape->outer, 2);
    return true;
  }
  const gm_shape shorter = gm_with_axis(*shape, gm_ceil_div(shape->axis, 2));
  const bool can_shorten = shape->axis / 2 >= tile_limits.min_axis;
  bool prefers_shorter = can_shorten && shape->inner <= tile_limits.inner &&
                         shorter.axis >= tile_limits.axis;
  if (prefers_shorter && excess_bytes > 0 && excess_bytes < SIZE_MAX) {
    const tile_needs needs = needs_of(plan, backend, shorter);
    prefers_shorter = gm_layout_bytes(&needs.layout) <= excess_bytes / 4 * 3;
  }
  prefers_shorter |= can_shorten && shape->inner <= tile_limits.few_slices &&
                     shape->axis > shape->inner;
  if (shape->inner > 1 && !prefers_shorter)
    shape->inner = gm_ceil_div(shape->inner, 2);
  else if (can_shorten)
    *shape = shorter;
  else
    return false;
  return true;
}

static bool is_cut_elsewhere(const gm_plan *plan, gm_shape shape, size_t axis) {
  const gm_shape whole = plan->task->domain;
  const bool is_cut[] = {shape.inner < whole.inner, shape.axis < whole.axis,
                         shape.outer < whole.outer};
  return is_cut[(axis + 1) % GM_AXES] || is_cut[(axis + 2) % GM_AXES];
}

/* Cuts a tile across the columns of a matrix product, so that each panel is
   computed for only one tile.  That holds only while all the cuts are along one
   axis.  The new extent is a power of two, like the width of a panel.  Returns
   false if no cut saves a panel. */
static bool cut_across_panels(gm_plan *plan, const gm_backend *backend,
                              gm_shape *shape, size_t panels) {
  const gm_tile_limits limits = plan->task->tile_limits;
  const bool is_one_page = shape->outer == 1;
  const size_t min_extent[] = {
      is_one_page ? 1 : SIZE_MAX,
      is_one_page || limits.takes_partial_pages ? limits.min_axis : SIZE_MAX,
      1};
  const gm_shape before = *shape;
  bool is_cut = false;
  for (size_t axis = 0; axis < GM_AXES; axis++) {
    gm_shape cut = before;
    size_t *extent = (size_t *[]){&cut.inner, &cut.axis, &cut.outer}[axis];
    *extent = gm_bit_floor(*extent) / 2;
    if (*extent < gm_max(min_extent[axis], 1) ||
        is_cut_elsewhere(plan, before, axis))
      continue;
    const size_t left = needs_of(plan, backend, cut).panels;
    if (left < panels) {
      panels = left;
      *shape = cut;
      is_cut = true;
    }
  }
  return is_cut;
}

static bool has_room(const gm_plan *plan, const tile_needs *needs) {
  return plan->device == GM_HOST ||
         gm_layout_bytes(&needs->layout) <= plan->memory;
}

static bool is_quick(const gm_plan *plan, const tile_needs *needs) {
  return needs->cost <= plan->max_cost;
}

static gm_shape midway(gm_shape a, gm_shape b) {
  return (gm_shape){(a.inner + b.inner) / 2, (a.axis + b.axis) / 2,
                    (a.outer + b.outer) / 2};
}

gm_workspace_layout gm_plan_tiles(gm_plan *plan, const gm_backend *backend) {
  gm_shape shape = plan->tiles.whole = plan->task->domain;
  tile_needs needs = needs_of(plan, backend, shape);
  while (needs.panels > MAX_PANELS &&
         cut_across_panels(plan, backend, &shape, needs.panels))
    needs = needs_of(plan, backend, shape);
  /* Smaller tiles would compute the remaining panels again and again. */
  if (needs.panel_bytes > plan->memory / 4 * 3)
    plan->memory += needs.panel_bytes;
  gm_shape too_large = shape;
  while (!has_room(plan, &needs) || !is_quick(plan, &needs)) {
    too_large = shape;
    if (!halve(plan, backend, &shape,
               has_room(plan, &needs) ? 0 : gm_layout_bytes(&needs.layout)))
      break;
    needs = needs_of(plan, backend, shape);
  }

  /* Each tile costs about a millisecond to start and finish its PCIe copies.
     So it is worth a binary search for the largest shape that fits, between
     this one and the last that was too large. */
  for (gm_shape larger; larger = midway(shape, too_large),
                        gm_elements(larger) > gm_elements(shape);) {
    const tile_needs more = needs_of(plan, backend, larger);
    if (has_room(plan, &more) && is_quick(plan, &more)) {
      shape = larger;
      needs = more;
    } else {
      too_large = larger;
    }
  }
  plan->tiles.box = shape;
  plan->tile_cost = needs.cost;
  return needs.layout;
}
