/* Tests that the kernels' entry points reject sizes that their 32-bit positions
   cannot cover.  They do so before any CUDA call, so this needs no device. */

#include "harness.h"
#include "kernels/evaluate/evaluate.h"
#include "kernels/filter/filter.h"
#include "kernels/groups/groups.h"
#include "kernels/pairs/pairs.h"
#include "kernels/ranges/ranges.h"
#include "kernels/reduce/reduce.h"
#include "kernels/scan/scan.h"
#include "kernels/table/table.h"
#include "kernels/top_k/top_k.h"

static const gm_order order = {.element_type = GM_INT8};
static char never_touched;

static gm_view view_of(size_t inner, size_t axis, size_t outer) {
  return gm_packed_view(&never_touched, order.element_type, 1,
                        (gm_shape){inner, axis, outer});
}

static cudaError_t reduce(size_t axis, gm_arena *workspace) {
  const gm_view in = view_of(1, axis, 1);
  const gm_winners out = {&never_touched, NULL};
  return gm_kernels_reduce(
      order, &in, NULL, gm_one_side(out, order.element_type), workspace, NULL);
}

static cudaError_t evaluate(size_t axis, gm_arena *workspace) {
  return gm_kernels_evaluate(NULL, (gm_box){.shape = {1, axis, 1}},
                             &never_touched, workspace, NULL);
}

static cudaError_t scan(gm_view in, gm_view out, size_t width,
                        gm_arena *workspace) {
  return gm_kernels_scan(&(gm_scan){order, in, out, .width = width}, workspace,
                         NULL);
}

static cudaError_t running(size_t axis, gm_arena *workspace) {
  return scan(view_of(1, axis, 1), view_of(1, axis, 1), GM_RUNNING, workspace);
}

static cudaError_t moving(size_t width, gm_arena *workspace) {
  return scan(view_of(1, width, 1), view_of(1, 1, 1), width, workspace);
}

/* Each slice's summary has 2^17 winners. */
static cudaError_t wide_moving(size_t inner, gm_arena *workspace) {
  enum { WIDTH = 1 << 20 };
  return scan(view_of(inner, WIDTH, 1), view_of(inner, 17, 1), WIDTH,
              workspace);
}

static cudaError_t table(size_t slices, gm_arena *workspace) {
  const gm_table whole = {order, view_of(1, 16, slices),
                          view_of(16, 16, slices), 0};
  return gm_kernels_table(&whole, workspace, NULL);
}

static cudaError_t ranges(size_t axis, size_t queries, gm_arena *workspace) {
  const gm_view in = view_of(1, axis, 1);
  const gm_view out = view_of(1, queries, 1);
  const gm_tree tree = gm_plan_tree(order, &in, axis, &(gm_arena){0});
  return gm_kernels_ranges(&tree, true, (gm_queries){0}, &out, workspace, NULL);
}

static cudaError_t many_ranges(size_t queries, gm_arena *workspace) {
  return ranges(100, queries, workspace);
}

static cudaError_t long_ranges(size_t axis, gm_arena *workspace) {
  return ranges(axis, 1, workspace);
}

static cudaError_t top_k(size_t slices, gm_arena *workspace) {
  const gm_top_k whole = {order, view_of(1, 2, slices), view_of(1, 1, slices),
                          0};
  return gm_kernels_top_k(&whole, workspace, NULL);
}

static cudaError_t nearest(size_t points, size_t queries, gm_arena *workspace) {
  gm_nearest search = {GM_SQUARES, view_of(points, 1, 1),
                       view_of(queries, 1, 1), view_of(queries, 1, 1), 0};
  search.out.element_type = GM_REAL32;
  return gm_kernels_nearest(&search, workspace, NULL);
}

static cudaError_t many_points(size_t points, gm_arena *workspace) {
  return nearest(points, 99, workspace);
}

static cudaError_t many_queries(size_t queries, gm_arena *workspace) {
  return nearest(99, queries, workspace);
}

static cudaError_t product(size_t rows, gm_arena *workspace) {
  const gm_product whole = {{view_of(rows, 1, 1), view_of(1, 128, 1)},
                            .out = view_of(rows, 128, 1)};
  return gm_kernels_product(&whole, workspace, NULL);
}

static cudaError_t groups(size_t axis, gm_arena *workspace) {
  const gm_groups whole = {order, view_of(1, axis, 1), .out = view_of(1, 1, 1)};
  return gm_kernels_groups(&whole, workspace, NULL);
}

static cudaError_t taps(size_t axis, gm_arena *workspace) {
  const gm_taps whole = {order, view_of(1, axis, 1), .out = view_of(1, 1, 1)};
  return gm_kernels_filter((gm_stage){.taps = &whole}, workspace, NULL);
}

static bool each_entry_point_has_its_limit(void) {
  const struct {
    cudaError_t (*queue)(size_t size, gm_arena *workspace);
    int log2_limit;
  } entries[] = {{reduce, 31},      {running, 28},      {moving, 29},
                 {wide_moving, 14}, {table, 20},        {many_ranges, 28},
                 {long_ranges, 35}, {top_k, 28},        {evaluate, 30},
                 {many_points, 30}, {many_queries, 26}, {product, 24},
                 {groups, 31},      {taps, 30}};
  for (size_t k = 0; k < sizeof entries / sizeof *entries; k++) {
    const size_t limit = (size_t)1 << entries[k].log2_limit;
    EXPECT(entries[k].queue(limit, &(gm_arena){0}) == cudaSuccess);
    EXPECT(entries[k].queue(limit + 1, &(gm_arena){0}) ==
           cudaErrorInvalidValue);
    EXPECT(entries[k].queue(limit + 1, &(gm_arena){.start = &never_touched}) ==
           cudaErrorInvalidValue);
  }
  return true;
}

void test_kernel_limits(void) {
  HOLDS(each_entry_point_has_its_limit, 1);
}
