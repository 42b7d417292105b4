/* Tests the searches with two inputs.  Each is split into tiles on the fake
   device, and compared with the same task run as one tile on the host.  The
   Octave suites compare the host's results with plain loops. */

#include "fake_backends.h"
#include "harness.h"
#include "ops/filter/filter.h"
#include "ops/groups/groups.h"
#include "ops/pairs/nearest.h"
#include "ops/pairs/product.h"
#include "runtime/executor.h"

enum { MAX_ELEMENTS = 1 << 16, DEVICE = 1 };

static float numbers[2][MAX_ELEMENTS], values[2][MAX_ELEMENTS];
static double indices[2][MAX_ELEMENTS];

static void poll(void) {}

static gm_order smallest(void) {
  return gm_order_for((gm_criteria){.element_type = GM_REAL32});
}

static gm_view operand(size_t number, gm_shape shape) {
  for (size_t k = 0; k < gm_elements(shape); k++)
    numbers[number][k] = (float)random_below(9);
  return gm_packed_view(numbers[number], GM_REAL32, GM_HOST, shape);
}

static gm_view output(size_t number, gm_shape shape) {
  gm_view out = gm_packed_view(values[number], GM_REAL32, GM_HOST, shape);
  out.indices = memset(indices[number], (int)number, sizeof indices[number]);
  return out;
}

static bool is_same_in_tiles(gm_task task, size_t memory) {
  fake = (struct fake_state){0};
  gm_runtime runtime = {&counting_cpu, &fake_gpu, poll,
                        .settings = {.threads = 1,
                                     .memory = GM_DEFAULT_MEMORY,
                                     .max_host_cost = GM_MAX_TILE_COST}};
  EXPECT(gm_execute(&runtime, &task, GM_HOST) == GM_OK &&
         fake.tiles[GM_HOST] == 1);
  runtime.settings.memory = memory;
  task.out[0] = output(1, gm_shape_of(&task.out[0]));
  EXPECT(gm_execute(&runtime, &task, DEVICE) == GM_OK);
  EXPECT(fake.tiles[DEVICE] > 1 && fake.max_borrowed <= memory);
  for (size_t k = 0; k < gm_stored_elements(&task.out[0]); k++)
    EXPECT(values[0][k] == values[1][k] && indices[0][k] == indices[1][k]);
  return true;
}

static bool neighbours_merge_across_tiles(void) {
  const size_t columns = 2 + random_below(3);
  const gm_view points =
      operand(0, (gm_shape){1200 + random_below(900), columns, 1});
  const gm_view queries =
      operand(1, (gm_shape){1 + random_below(9), columns, 1});
  const gm_view out = output(
      0, (gm_shape){queries.extent[GM_SLICES], 1 + random_below(300), 1});
  const gm_metric metric = random_below(3);
  return is_same_in_tiles(gm_nearest_task(&metric, &points, &queries, &out),
                          8192);
}

/* If the planner split the queries instead, all the points would be sent again
   for every query. */
static bool a_small_memory_cuts_the_points(void) {
  enum { POINTS = 4000, QUERIES = 16, COLUMNS = 16 };
  const gm_view points = operand(0, (gm_shape){POINTS, COLUMNS, 1});
  const gm_view queries = operand(1, (gm_shape){QUERIES, COLUMNS, 1});
  const gm_view out = output(0, (gm_shape){QUERIES, 1, 1});
  const gm_metric metric = GM_SQUARES;
  EXPECT(is_same_in_tiles(gm_nearest_task(&metric, &points, &queries, &out),
                          16384));
  EXPECT(fake.elements_sent[GM_REAL32] == (size_t)(POINTS + QUERIES) * COLUMNS);
  return true;
}

static bool products_are_cut_with_their_pages(void) {
  const gm_shape shape = {30 + random_below(40), 30 + random_below(40),
                          1 + random_below(3)};
  const size_t depth = 1 + random_below(20);
  const gm_view a = operand(
      0, (gm_shape){shape.inner, depth, random_below(2) ? shape.outer : 1});
  const gm_view b = operand(
      1, (gm_shape){depth, shape.axis, random_below(2) ? shape.outer : 1});
  const gm_view out = output(0, shape);
  const gm_product_arguments arguments = {
      {GM_SINGLE, GM_SINGLE}, GM_SINGLE, random_below(2)};
  return is_same_in_tiles(gm_product_task(&arguments, &a, &b, &out), 8192);
}

static bool groups_go_on_across_tiles_and_passes(void) {
  static const gm_class label_type = GM_SINGLE;
  const gm_shape shape = {1 + random_below(3), 2000 + random_below(999),
                          1 + random_below(3)};
  const size_t groups = 1 + random_below(random_below(2) ? 9 : 900);
  const gm_view in = operand(0, shape);
  const gm_view labels = operand(1, (gm_shape){1, shape.axis, 1});
  for (size_t row = 0; row < shape.axis; row++)
    numbers[1][row] = (float)random_below(groups + 1);
  const gm_view out = output(0, gm_with_axis(shape, groups));
  return is_same_in_tiles(
      gm_groups_task(&label_type, smallest(), &in, &labels, &out), 8192);
}

static bool filters_are_cut_with_their_halos(void) {
  enum { WIDEST = 6 };
  bool mask[WIDEST * WIDEST * WIDEST];
  gm_tap taps[sizeof mask];
  for (size_t k = 0; k < sizeof mask; k++)
    mask[k] = random_below(20);
  gm_footprint footprint = {.mask = random_below(2) ? mask : NULL};
  for (size_t dim = 0; dim < GM_AXES; dim++) {
    const size_t extent = 25 + random_below(15);
    const size_t width = 1 + random_below(WIDEST);
    const size_t stride = 1 + random_below(2);
    gm_add_dimension(&footprint,
                     (gm_filter_dim){extent, gm_ceil_div(extent, stride),
                                     -(ptrdiff_t)(width / 2), width, stride});
  }
  gm_finish_footprint(&footprint);
  if (footprint.has_taps)
    gm_list_taps(&footprint, taps);
  const gm_view in = operand(0, gm_filter_shape(&footprint, false));
  const gm_view out = output(0, gm_filter_shape(&footprint, true));
  return is_same_in_tiles(
      gm_filter_task(&footprint, taps, smallest(), &in, &out), 32768);
}

void test_two_inputs(void) {
  HOLDS(groups_go_on_across_tiles_and_passes, 50);
  HOLDS(filters_are_cut_with_their_halos, 50);
  HOLDS(neighbours_merge_across_tiles, 50);
  HOLDS(a_small_memory_cuts_the_points, 1);
  HOLDS(products_are_cut_with_their_pages, 50);
}
