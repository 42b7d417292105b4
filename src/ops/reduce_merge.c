/* From the results of a reduction's tiles to those of the task. */

#include "base/compare.h"
#include "ops/reduce.h"

/* Starting a task on the host costs about as much as reducing this many
   elements on each of its threads. */
enum { TASK_ELEMENTS = 8192 };

/* A tie stays with `held`, which comes from earlier rows. */
GM_INLINE void challenge_side(gm_order order, gm_winners held, bool vacant,
                              gm_winners fresh, const gm_rivals *rivals) {
  const size_t bytes = gm_element_bytes(order.kind);
  for (size_t layer = 0, from = 0; layer < rivals->layers; layer++) {
    const double offset = (double)(rivals->offset + layer * rivals->rows);
    for (size_t k = 0; k < rivals->width; k++, from++) {
      char *value = (char *)held.values + k * bytes;
      const char *rival = (const char *)fresh.values + from * bytes;
      if ((vacant && layer == 0) || gm_beats(order, rival, value)) {
        memcpy(value, rival, bytes);
        if (held.indices && fresh.indices)
          held.indices[k] = fresh.indices[from] + offset;
      }
    }
  }
}

void gm_challenge(gm_order order, gm_results held, bool vacant,
                  gm_rivals rivals) {
  /* A loop for each kind, in which the compiler knows the kind. */
  for (size_t side = 0; side < gm_sides(&held); side++)
    switch (order.kind) {
#define GM_CASE(name, known_kind, bytes, bits)                                 \
  case known_kind:                                                             \
    order.kind = known_kind;                                                   \
    challenge_side(gm_order_of_side(order, side), gm_side(&held, side),        \
                   vacant, gm_side(&rivals.results, side), &rivals);           \
    break;
      GM_FOR_EACH_KIND(GM_CASE)
#undef GM_CASE
    default:
      break;
    }

  double *totals = held.field[GM_TOTALS];
  const double *more = rivals.results.field[GM_TOTALS];
  const size_t doubles = rivals.width * gm_total_parts(&held);
  for (size_t layer = 0; totals && layer < rivals.layers; layer++)
    for (size_t k = 0; k < doubles; k++, more++)
      totals[k] = vacant && layer == 0 ? *more : totals[k] + *more;
}

/* The pages of the lowest outer group have neighbouring results, so they go
   together.  Those of the next group compete for the same results, as
   layers. */
void gm_merge_results(const gm_tile *tile, gm_results found) {
  const gm_reduction *reduction = tile->task->arguments;
  const gm_folding *folding = &reduction->folding;
  const gm_box box = tile->box;
  const size_t kept = folding->outer_groups > 0 ? folding->outer[0] : 1;
  const size_t depth = folding->outer_groups > 1 ? folding->outer[1] : 1;
  const gm_results results = gm_results_of(tile->task->out);
  for (size_t done = 0; done < box.shape.count;) {
    const size_t page = box.page + done;
    const size_t left = box.shape.count - done;
    const size_t pages = gm_least(left, kept - page % kept);
    const size_t layers =
        pages < kept ? 1 : gm_least(left / kept, depth - page / kept % depth);
    const gm_page_place place = gm_place_page(folding, page);
    const size_t rows_before = place.reduced * folding->shape.length + box.row;
    gm_challenge(tile->task->order,
                 gm_results_from(results, place.kept * folding->shape.stride +
                                              box.slice),
                 rows_before == 0,
                 (gm_rivals){gm_results_from(found, done * box.shape.stride),
                             pages * box.shape.stride, layers,
                             reduction->linear ? 0 : rows_before,
                             reduction->linear ? 0 : folding->shape.length});
    done += layers * pages;
  }
}

void gm_make_linear(const gm_tile *tile, double *indices) {
  const gm_shape whole = tile->task->domain;
  const gm_box box = tile->box;
  for (size_t page = box.page; page < box.page + box.shape.count; page++) {
    const size_t corner =
        (page * whole.length + box.row) * whole.stride + box.slice;
    for (size_t slice = 0; slice < box.shape.stride; slice++, indices++)
      *indices =
          (*indices - 1) * (double)whole.stride + (double)(corner + slice + 1);
  }
}

static bool is_unsettled(const gm_view *found, size_t slice) {
  return found[0].indices[slice] == GM_UNSETTLED ||
         (found[1].data && found[1].indices[slice] == GM_UNSETTLED);
}

/* A box around slice number `first` and the unsettled slices soon after it.  It
   takes in a gap of up to `reach` settled ones, since redoing those costs less
   than another task. */
static gm_box unsettled_box(const gm_view *found, gm_shape shape, size_t page,
                            size_t first, size_t reach) {
  const size_t stride = shape.stride;
  const size_t end =
      stride <= reach + 1 ? gm_slices(shape) : (page + 1) * stride;
  size_t last = first;
  for (size_t next = first + 1; next < end && next <= last + reach + 1; next++)
    last = is_unsettled(found, next) ? next : last;
  const size_t pages = last / stride + 1 - page;
  if (pages > 1)
    return (gm_box){0, 0, page, {stride, shape.length, pages}};
  return (gm_box){first % stride, 0, page, {last + 1 - first, shape.length, 1}};
}

static gm_status reduce_again(const gm_tile *tile, const gm_view *found,
                              gm_box box) {
  const gm_reduction reduction = {
      .folding = {box.shape, .outer_groups = 1, .outer = {box.shape.count}}};
  const gm_view in = gm_view_in(&tile->in[0], box);
  box.shape.length = 1;
  gm_view outputs[GM_MAX_VIEWS];
  for (size_t k = 0; k < GM_MAX_VIEWS; k++)
    outputs[k] = gm_view_in(&found[k], box);
  gm_task task = gm_reduce_task(&reduction, tile->task->order, &in, outputs);
  task.expression = tile->task->expression;
  return tile->plan->run_on_host(tile->plan, &task);
}

gm_status gm_settle_near_ties(const gm_tile *tile,
                              const gm_view found[GM_MAX_VIEWS]) {
  const gm_shape shape = tile->box.shape;
  const size_t reach = tile->plan->threads * TASK_ELEMENTS / shape.length;
  for (size_t page = 0, number = 0; page < shape.count; page++)
    for (size_t slice = 0; slice < shape.stride; slice++, number++)
      if (is_unsettled(found, number)) {
        tile->plan->poll();
        GM_TRY(reduce_again(tile, found,
                            unsettled_box(found, shape, page, number, reach)));
      }
  return GM_OK;
}
