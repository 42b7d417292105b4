#include "ops/reduce/reduce.h"

#include <math.h>

#include "base/chunks.h"
#include "ops/reduce/merge.h"

enum {
  /* Rows this long copy about as fast as contiguous memory, and leave few
     partial results to merge. */
  TILE_INNER = 16384,
  MAX_RESULT_BYTES = 32 << 20, /* per tile; bounds the scratch memory */

  /* How much longer the host takes to reduce complex data than to copy it, in
     the worst case of a near tie at every element. */
  COMPLEX_SLOWDOWN = 4,

  /* Starting a task on the host costs about as much as reducing this many
     elements on each of its threads. */
  TASK_ELEMENTS = 8192,
};

gm_order gm_approximate_order(const gm_task *task) {
  const gm_reduction *reduction = task->arguments;
  gm_order order = task->order;
  if (reduction->exact_moduli) {
    order.element_type =
        order.element_type == GM_REAL32 ? GM_COMPLEX32 : GM_COMPLEX64;
    order.by_magnitude = true;
  }
  return order;
}

static bool leaves_near_ties(const gm_tile *tile) {
  return tile->plan->ranks_approximately &&
         gm_is_complex(gm_approximate_order(tile->task).element_type);
}

static bool leaves_moduli(const gm_tile *tile) {
  return !gm_is_complex(tile->task->order.element_type) &&
         leaves_near_ties(tile);
}

/* Whether no earlier tile can have touched this one's results. */
static bool is_first_to_write(const gm_tile *tile) {
  const gm_reduction *reduction = tile->task->arguments;
  return tile->box.row == 0 && !gm_pages_compete(&reduction->collapsed);
}

/* Sets `found` to where a tile's results go: the task's own outputs if
   `in_place`, and otherwise scratch memory.  Near ties are marked in the
   indices, so a tile that may leave some gets indices even if the caller wants
   none. */
static void place_results(const gm_tile *tile, bool in_place, gm_arena *scratch,
                          gm_view found[GM_MAX_VIEWS]) {
  gm_box box = tile->box;
  box.row = 0;
  box.shape.axis = 1;
  for (size_t k = 0; k < GM_MAX_VIEWS; k++) {
    const gm_view *whole = &tile->task->out[k];
    if (!whole->data)
      found[k] = *whole;
    else if (in_place)
      found[k] = gm_view_in(whole, box);
    else
      found[k] = gm_arena_alloc_view(scratch, whole->element_type, box.shape,
                                     whole->indices);
    if (whole->data && !whole->indices && k != GM_TOTALS_OUTPUT &&
        leaves_near_ties(tile))
      found[k].indices =
          gm_arena_alloc(scratch, gm_elements(box.shape) * sizeof(double));
  }
}

static void place_outputs(gm_tile *tile, bool in_place, gm_arena *scratch) {
  place_results(tile, in_place, scratch, tile->out);
  for (gm_view *out = tile->out; out < tile->out + GM_TOTALS_OUTPUT; out++)
    if (out->data && leaves_moduli(tile)) {
      out->element_type = gm_approximate_order(tile->task).element_type;
      out->data = gm_arena_alloc(scratch, gm_stored_bytes(out));
    }
}

static void cut(gm_tile *tile) {
  tile->in[0] = gm_view_in(&tile->task->in[0], tile->box);
  place_outputs(tile, is_first_to_write(tile),
                &(gm_arena){.start = tile->plan->scratch});
}

static size_t cost(const gm_tile *tile) {
  const gm_results results = gm_results_of(tile->out);
  if (gm_results_bytes(&results, gm_slices(tile->box.shape)) > MAX_RESULT_BYTES)
    return SIZE_MAX;
  const gm_view *in = &tile->in[0];
  const size_t read = gm_stored_bytes(in);
  if (in->device != tile->plan->device && !tile->task->expression)
    return gm_transfer_cost(tile->plan, read);
  if (tile->plan->device != GM_HOST)
    return read / GM_KERNEL_SPEEDUP;
  return read * (gm_is_complex(in->element_type) ? COMPLEX_SLOWDOWN : 1);
}

static size_t scratch_bytes(const gm_plan *plan) {
  const gm_task *task = plan->task;
  const gm_reduction *reduction = task->arguments;
  gm_tile tile = {task, plan, .box.shape = plan->tiles.box};
  gm_arena measured = {0};
  const bool whole_slices = tile.box.shape.axis == task->domain.axis;
  place_outputs(&tile, whole_slices && is_first_to_write(&tile), &measured);
  /* Linear indices and near ties need `merge` even if they need no memory, and
     the executor calls it only if this size is not 0. */
  return measured.used + (reduction->linear || leaves_near_ties(&tile));
}

static bool is_unresolved(const gm_view *found, size_t slice) {
  return found[0].indices[slice] == GM_UNRESOLVED ||
         (found[1].data && found[1].indices[slice] == GM_UNRESOLVED);
}

/* Returns a box around slice number `first` and the unresolved slices soon
   after it.  The box includes gaps of up to `reach` resolved slices, since
   reducing those again costs less than starting another task. */
static gm_box unresolved_box(const gm_view *found, gm_shape shape, size_t page,
                             size_t first, size_t reach) {
  const size_t inner = shape.inner;
  const size_t end = inner <= reach + 1 ? gm_slices(shape) : (page + 1) * inner;
  size_t last = first;
  for (size_t next = first + 1; next < end && next <= last + reach + 1; next++)
    last = is_unresolved(found, next) ? next : last;
  const size_t pages = last / inner + 1 - page;
  if (pages > 1)
    return (gm_box){0, 0, page, {inner, shape.axis, pages}};
  return (gm_box){first % inner, 0, page, {last + 1 - first, shape.axis, 1}};
}

static gm_status reduce_again(const gm_tile *tile, const gm_view *found,
                              gm_box box) {
  const gm_reduction reduction = {
      .collapsed = {box.shape, .outer_groups = 1, .outer = {box.shape.outer}}};
  const gm_view in = gm_view_in(&tile->in[0], box);
  box.shape.axis = 1;
  gm_view outputs[GM_MAX_VIEWS];
  for (size_t k = 0; k < GM_MAX_VIEWS; k++)
    outputs[k] = gm_view_in(&found[k], box);
  gm_task task = gm_reduce_task(&reduction, tile->task->order, &in, outputs);
  task.expression = tile->task->expression;
  return tile->plan->run_on_host(tile->plan, &task);
}

/* Has the host reduce again those slices of the tile that are GM_UNRESOLVED. */
static gm_status resolve_near_ties(const gm_tile *tile,
                                   const gm_view found[GM_MAX_VIEWS]) {
  const gm_shape shape = tile->box.shape;
  const size_t reach = tile->plan->threads * TASK_ELEMENTS / shape.axis;
  for (size_t page = 0, number = 0; page < shape.outer; page++)
    for (size_t slice = 0; slice < shape.inner; slice++, number++)
      if (is_unresolved(found, number)) {
        tile->plan->poll();
        GM_TRY(reduce_again(tile, found,
                            unresolved_box(found, shape, page, number, reach)));
      }
  return GM_OK;
}

static void take_moduli(const void *context, gm_box chunk, size_t worker) {
  (void)worker;
  const gm_view *views = context;
  for (size_t k = chunk.row; k < chunk.row + chunk.shape.axis; k++)
    if (views[0].element_type == GM_REAL32) {
      const float *z = gm_element_at(&views[1], (ptrdiff_t)k);
      ((float *)views[0].data)[k] = hypotf(z[0], z[1]);
    } else {
      const double *z = gm_element_at(&views[1], (ptrdiff_t)k);
      ((double *)views[0].data)[k] = hypot(z[0], z[1]);
    }
}

static gm_status merge(const gm_tile *tile) {
  const gm_plan *plan = tile->plan;
  const gm_reduction *reduction = tile->task->arguments;
  gm_view found[GM_MAX_VIEWS];
  place_results(tile, is_first_to_write(tile),
                &(gm_arena){.start = plan->scratch}, found);
  const gm_shape column = {1, gm_slices(tile->box.shape), 1};
  for (size_t side = 0; side < 2; side++)
    if (found[side].data && leaves_moduli(tile))
      gm_for_each_chunk(gm_chunks_of(column, GM_CHUNK_ELEMENTS), plan->threads,
                        NULL, take_moduli,
                        (gm_view[]){found[side], tile->out[side]});
  if (leaves_near_ties(tile))
    GM_TRY(resolve_near_ties(tile, found));
  for (size_t side = 0; side < 2; side++)
    if (reduction->linear && tile->task->out[side].indices)
      gm_make_linear(tile, found[side].indices);
  if (!is_first_to_write(tile))
    gm_merge_results(tile, &reduction->collapsed, reduction->linear,
                     gm_results_of(found));
  return GM_OK;
}

gm_task gm_reduce_task(const gm_reduction *reduction, gm_order order,
                       const gm_view *in, const gm_view outputs[GM_MAX_VIEWS]) {
  static const gm_operation reduce = {
      GM_ROUTINE_reduce,    .takes_any_order = true,
      .is_reduction = true, .cut = cut,
      .cost = cost,         .scratch_bytes = scratch_bytes,
      .merge = merge};
  gm_task task = gm_plain_task(&reduce, order, in, &outputs[0]);
  task.arguments = reduction;
  task.rounds_by_tile = outputs[GM_TOTALS_OUTPUT].data;
  task.domain = reduction->collapsed.shape;
  task.tile_limits.inner = TILE_INNER;
  task.tile_limits.takes_partial_pages = true;
  memcpy(task.out, outputs, sizeof task.out);
  return task;
}
