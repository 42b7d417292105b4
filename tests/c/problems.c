#include "problems.h"

#include <math.h>
#include <stdlib.h>

#include "base/compare.h"
#include "fake_backends.h"
#include "harness.h"
#include "ir/compile.h"
#include "ops/evaluate.h"
#include "ops/table/table.h"
#include "ops/top_k/top_k.h"

enum { POISON = 0x77 };

/* The fake backend's device 0 is plain host memory. */
static void *new_memory(size_t bytes, unsigned device) {
  void *memory = NULL;
  fake_gpu.allocate(device, bytes, &memory);
  return memory;
}

static gm_view new_view(gm_element_type element_type, unsigned device,
                        gm_shape shape, bool with_indices) {
  const size_t elements = gm_elements(shape);
  gm_view view = gm_packed_view(
      new_memory(elements * gm_element_bytes(element_type), device),
      element_type, device, shape);
  view.indices =
      with_indices ? new_memory(elements * sizeof(double), device) : NULL;
  return view;
}

static gm_view reachable(gm_view view) {
  view.data = on_host(view.data, view.device);
  view.indices = on_host(view.indices, view.device);
  return view;
}

static gm_view random_input(gm_element_type element_type, unsigned device,
                            gm_shape shape) {
  const gm_view view = new_view(element_type, device, shape, false);
  void *data = reachable(view).data;
  const size_t spread = 2 + random_below(40);
  for (size_t k = 0;
       k < gm_elements(shape) * (gm_is_complex(element_type) ? 2 : 1); k++)
    if (gm_is_complex(element_type))
      ((float *)data)[k] = (float)random_below(spread) - 3;
    else
      ((uint16_t *)data)[k] = (uint16_t)random_below(spread * spread);
  return view;
}

static gm_order random_order(gm_element_type element_type) {
  return gm_order_for(
      (gm_criteria){.element_type = element_type, .largest = random_below(2)});
}

/* `outputs` is how many of gpubounds' outputs to make: two values, two indices
   and the total, in that order. */
static void finish_reduction(problem *p, gm_element_type element_type,
                             size_t outputs, unsigned in, unsigned out) {
  const gm_collapsed *collapsed = &p->reduction.collapsed;
  p->reduction.collapsed = gm_collapse(RANK, p->extents, p->reduced, false);
  const gm_view input = random_input(element_type, in, collapsed->shape);
  const gm_shape shape = gm_result_shape(collapsed);
  const gm_element_type values =
      p->reduction.exact_moduli ? GM_REAL32 : element_type;
  gm_view views[GM_MAX_VIEWS] = {new_view(values, out, shape, outputs > 2)};
  if (outputs > 1)
    views[1] = new_view(values, out, shape, outputs > 3);
  if (outputs > 4)
    views[2] = new_view(GM_REAL64, out, shape, false);
  p->task = gm_reduce_task(&p->reduction, random_order(values), &input, views);
}

void make_reduction(problem *p, gm_shape shape, gm_element_type element_type,
                    unsigned in) {
  *p = (problem){REDUCE,
                 {shape.inner, shape.axis, shape.outer, 1, 1},
                 .reduced = {[GM_ROWS] = true}};
  finish_reduction(p, element_type, 3, in, GM_HOST);
}

static void make_any_reduction(problem *p, gm_element_type element_type,
                               unsigned in, unsigned out) {
  for (size_t dim = 0; dim < RANK; dim++) {
    p->extents[dim] = 1 + random_below(4);
    p->reduced[dim] = random_below(2);
  }
  p->extents[random_below(RANK)] = 1 + random_below(200);
  p->reduction.linear = random_below(3) == 0;
  p->reduction.exact_moduli = gm_is_complex(element_type) && random_below(2);
  finish_reduction(p, element_type,
                   1 + random_below(gm_is_complex(element_type) ? 4 : 5), in,
                   out);
}

/* Chooses the search's arguments at random.  Returns the output's axis
   extent. */
static size_t choose_arguments(problem *p, size_t axis) {
  const size_t reach[] = {random_below(axis), random_below(1 + axis / 8)};
  switch (p->search) {
  case RUNNING:
    p->window = (gm_window){.width = GM_RUNNING, .reverse = random_below(2)};
    return axis;
  case MOVING:
    p->window =
        (gm_window){-(ptrdiff_t)reach[1], reach[1] + 1 + reach[0] / 4, false};
    return axis;
  case RANGES:
    p->ranges = (gm_ranges){{p->firsts, p->lasts, random_below(2), 1}, axis};
    for (size_t k = 0; k < MAX_QUERIES; k++) {
      p->firsts[k] = (double)(1 + random_below(axis));
      const size_t first =
          (size_t)p->firsts[k * p->ranges.queries.first_stride];
      p->lasts[k] = (double)(first + random_below(axis + 1 - first));
    }
    return 1 + random_below(random_below(8) == 0 ? MAX_QUERIES : 20);
  case TOP_K:
    return 1 + reach[random_below(2)];
  default:
    return axis;
  }
}

void make_problem(problem *p, search_name search, gm_element_type element_type,
                  unsigned in, unsigned out) {
  p->search = search;
  p->reduction = (gm_reduction){0};
  p->as_expression = false;
  if (search == REDUCE) {
    make_any_reduction(p, element_type, in, out);
    return;
  }
  const size_t longest = search == TABLE ? 40 : search == RUNNING ? 2000 : 300;
  const gm_shape shape = {1 + random_below(4), 1 + random_below(longest),
                          1 + random_below(3)};
  const size_t rows = choose_arguments(p, shape.axis);
  const gm_view input = random_input(element_type, in, shape);
  const gm_view output =
      new_view(element_type, out,
               search == TABLE ? (gm_shape){rows, rows, gm_slices(shape)}
                               : gm_with_axis(shape, rows),
               random_below(4) > 0);
  const gm_order order = random_order(element_type);
  p->task =
      search == RANGES  ? gm_ranges_task(&p->ranges, order, &input, &output)
      : search == TABLE ? gm_table_task(order, &input, &output)
      : search == TOP_K ? gm_top_k_task(order, &input, &output)
                        : gm_scan_task(&p->window, order, &input, &output);
}

/* The expression just loads the input, and takes its moduli if it is
   complex. */
gm_task task_of(problem *p) {
  gm_task task = p->task;
  if (!p->as_expression && !p->reduction.exact_moduli)
    return task;
  const gm_view *in = &p->task.in[0];
  const bool complex = gm_is_complex(in->element_type);
  gm_loop loop = {GM_AXES, .searched = {[GM_ROWS] = true}};
  gm_access access = {{.data = in->data, .type = complex ? GM_SINGLE : GM_U16},
                      {gm_stored_bytes(in), .device = in->device}};
  for (size_t dim = 0; dim < GM_AXES; dim++) {
    loop.extent[dim] = in->extent[dim];
    access.load.stride[dim] = in->stride[dim] << complex;
  }
  GM_FREED_IR ir = {0};
  gm_start_ir(&ir, loop);
  gm_term term = {access.load.type, .re = gm_emit_load(&ir, access, 0)};
  access.load.offset++;
  if (complex)
    term.re = gm_emit(&ir, GM_DO_HYPOT, GM_SINGLE, term.re,
                      gm_emit_load(&ir, access, 0));
  gm_finish_ir(&ir, term);
  gm_compile(&ir, GM_ROWS, &p->expression);
  task.in[0] = gm_lazy_view(gm_last_program(p->expression),
                            task.order.element_type, in->device);
  task.expression = p->expression;
  return task;
}

static void free_view(const gm_view *view) {
  void *arrays[] = {view->data, view->indices};
  for (size_t k = 0; k < 2; k++)
    if (arrays[k])
      fake_gpu.release(view->device, fake.generation[view->device], arrays[k]);
}

void free_problem(problem *p) {
  free(p->expression);
  p->expression = NULL;
  free_view(&p->task.in[0]);
  for (size_t k = 0; k < GM_MAX_VIEWS; k++)
    free_view(&p->task.out[k]);
}

/* A null `value` stands for zero. */
static bool holds_winner(const gm_view *out, size_t place, const void *value,
                         size_t index) {
  static const gm_complex32 zero;
  return memcmp(gm_element_at(out, (ptrdiff_t)place), value ? value : &zero,
                gm_element_bytes(out->element_type)) == 0 &&
         (!out->indices || out->indices[place] == (double)index);
}

/* Sets place[0] to the linear index of element `number` over the kept
   dimensions, and place[1] to its index over the reduced ones. */
static void locate(const problem *p, size_t number, size_t place[2]) {
  size_t weight[2] = {1, 1};
  place[0] = place[1] = 0;
  for (size_t dim = 0; dim < RANK; number /= p->extents[dim++]) {
    place[p->reduced[dim]] +=
        number % p->extents[dim] * weight[p->reduced[dim]];
    weight[p->reduced[dim]] *= p->extents[dim];
  }
}

static bool has_reduced_side(const problem *p, size_t side, size_t *best) {
  const gm_view in = reachable(p->task.in[0]);
  const gm_view out = reachable(p->task.out[side]);
  gm_order order = gm_order_of_side(p->task.order, side);
  order.element_type = in.element_type;
  order.by_magnitude = gm_is_complex(in.element_type);
  size_t place[2];
  for (size_t k = 0; k < gm_stored_elements(&in); k++) {
    locate(p, k, place);
    if (place[1] == 0 ||
        gm_beats(order, gm_element_at(&in, (ptrdiff_t)k),
                 gm_element_at(&in, (ptrdiff_t)best[place[0]])))
      best[place[0]] = k;
  }
  for (size_t k = 0; k < gm_stored_elements(&out); k++) {
    locate(p, best[k], place);
    const float *z = gm_element_at(&in, (ptrdiff_t)best[k]);
    /* Ties between equal moduli are broken differently, so only the value is
       checked. */
    if (p->reduction.exact_moduli)
      EXPECT(((float *)out.data)[k] == hypotf(z[0], z[1]));
    else
      EXPECT(holds_winner(&out, k, z,
                          1 + (p->reduction.linear ? best[k] : place[1])));
  }
  return true;
}

/* Subtracts each element from its total, which must leave 0. */
static bool has_totals(const problem *p) {
  const gm_view in = reachable(p->task.in[0]);
  double *totals = reachable(p->task.out[GM_TOTALS_OUTPUT]).data;
  size_t place[2];
  for (size_t k = 0; k < gm_stored_elements(&in); k++) {
    locate(p, k, place);
    totals[place[0]] -= ((uint16_t *)in.data)[k];
  }
  for (size_t k = 0; k < gm_stored_elements(&p->task.out[0]); k++)
    EXPECT(totals[k] == 0);
  return true;
}

static bool is_reduced(const problem *p) {
  const gm_view *out = p->task.out;
  size_t *best = calloc(gm_stored_elements(out), sizeof *best);
  const bool right = has_reduced_side(p, 0, best) &&
                     (!out[1].data || has_reduced_side(p, 1, best)) &&
                     (!out[GM_TOTALS_OUTPUT].data || has_totals(p));
  free(best);
  return right;
}

/* One slice of the input. */
typedef struct {
  gm_order order;
  gm_view view;
} column;

static const void *element(const column *x, size_t row) {
  return gm_element_at(&x->view, gm_offset(&x->view, 0, row, 0));
}

static size_t winner(const column *x, size_t first, size_t last) {
  size_t best = first;
  for (size_t row = first + 1; row <= last; row++)
    best = gm_beats(x->order, element(x, row), element(x, best)) ? row : best;
  return best;
}

static bool precedes(const column *x, size_t a, size_t b) {
  return a < b ? !gm_beats(x->order, element(x, b), element(x, a))
               : gm_beats(x->order, element(x, a), element(x, b));
}

static size_t next_in_order(const column *x, size_t previous) {
  size_t best = SIZE_MAX;
  for (size_t row = 0; row < x->view.extent[GM_ROWS]; row++)
    if (precedes(x, previous, row) &&
        (best == SIZE_MAX || precedes(x, row, best)))
      best = row;
  return best;
}

/* The row that should win output `row`.  `previous` is the row that won the
   preceding output. */
static size_t expected_winner(const problem *p, const column *x, size_t row,
                              bool is_first, size_t previous) {
  const ptrdiff_t start = p->window.first + (ptrdiff_t)row;
  switch (p->search) {
  case RUNNING:
    return is_first || gm_beats(x->order, element(x, row), element(x, previous))
               ? row
               : previous;
  case MOVING:
    return winner(
        x, gm_nearest_row(&x->view, start),
        gm_nearest_row(&x->view, start + (ptrdiff_t)p->window.width - 1));
  case RANGES:
    return winner(x,
                  (size_t)p->firsts[row * p->ranges.queries.first_stride] - 1,
                  (size_t)p->lasts[row] - 1);
  default:
    return is_first ? winner(x, 0, x->view.extent[GM_ROWS] - 1)
                    : next_in_order(x, previous);
  }
}

static bool has_table(const column *x, const gm_view *out, size_t page) {
  for (size_t last = 0; last < out->extent[GM_ROWS]; last++)
    for (size_t first = 0; first < out->extent[GM_SLICES]; first++) {
      const size_t best = winner(x, first, last);
      EXPECT(holds_winner(out, (size_t)gm_offset(out, first, last, page),
                          first <= last ? element(x, best) : NULL,
                          first <= last ? best + 1 : 0));
    }
  return true;
}

static bool has_slice(const problem *p, size_t number) {
  const gm_view in = reachable(p->task.in[0]);
  const gm_view out = reachable(p->task.out[0]);
  const size_t slice = number % in.extent[GM_SLICES];
  const size_t page = number / in.extent[GM_SLICES];
  const column x = {
      p->task.order,
      gm_view_in(&in, (gm_box){slice, 0, page, {1, in.extent[GM_ROWS], 1}})};
  if (p->search == TABLE)
    return has_table(&x, &out, number);
  const size_t rows = out.extent[GM_ROWS];
  for (size_t k = 0, best = 0; k < rows; k++) {
    const size_t row =
        p->search == RUNNING && p->window.reverse ? rows - 1 - k : k;
    best = expected_winner(p, &x, row, k == 0, best);
    EXPECT(holds_winner(&out, (size_t)gm_offset(&out, slice, row, page),
                        element(&x, best), best + 1));
  }
  return true;
}

bool is_solved(const problem *p) {
  if (p->search == REDUCE)
    EXPECT(is_reduced(p));
  else
    for (size_t k = 0; k < gm_slices(gm_shape_of(&p->task.in[0])); k++)
      EXPECT(has_slice(p, k));
  for (size_t k = 0; k < GM_MAX_VIEWS && p->task.out[k].data; k++) {
    const gm_view out = reachable(p->task.out[k]);
    memset(out.data, POISON, gm_stored_bytes(&out));
    if (out.indices)
      memset(out.indices, POISON, gm_stored_elements(&out) * sizeof(double));
  }
  return true;
}
