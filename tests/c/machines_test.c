/* Tests the defaults on simulated machines: devices with few multiprocessors,
   slow doubles, little memory or a slow link.  A device here computes nothing,
   and only moves the clock on by the time that its launches would take. */

#include <math.h>

#include "fake_backends.h"
#include "harness.h"
#include "ops/filter/filter.h"
#include "ops/matmul.h"
#include "ops/pairs/product.h"
#include "ops/reduce/reduce.h"
#include "runtime/device_memory.h"
#include "runtime/dispatch.h"
#include "runtime/forecast.h"

#define GIB ((size_t)1 << 30)

typedef struct {
  gm_device_attributes attributes;
  /* Terms per second, in single and in double. */
  double min_plus_rate[2], matmul_rate[2];
} card;

static const card h100 = {{80 * GIB, 132, 2}, {8e12, 4e12}, {2.4e13, 2.8e13}};
static const card rtx_3050 = {
    {8 * GIB, 20, 64}, {1.2e12, 3.5e10}, {3e12, 6e10}};
static const card gtx_1050 = {
    {2 * GIB, 5, 32}, {2.5e11, 1.4e10}, {8e11, 2.8e10}};

static card installed;
static gm_backend device;
static gm_runtime runtime;
static double skipped_seconds, queued_seconds;
static struct {
  double longest, last, terms;
  size_t count;
} launches;

/* The linker sends the package's calls of gm_seconds here. */
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
double __real_gm_seconds(void);
double __wrap_gm_seconds(void) {
  return __real_gm_seconds() + skipped_seconds;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static gm_status run(const gm_tile *tile, void *workspace) {
  (void)workspace;
  const gm_task *task = tile->task;
  const size_t depth = task->operation->routine == GM_ROUTINE_filter
                           ? ((const gm_footprint *)task->arguments)->tap_count
                           : tile->in[0].extent[GM_ROWS];
  const double terms = (double)gm_elements(tile->box.shape) * (double)depth;
  const double *rate = task->operation->routine == GM_ROUTINE_matmul
                           ? installed.matmul_rate
                           : installed.min_plus_rate;
  launches.last = terms / rate[task->order.element_type == GM_REAL64];
  launches.longest = fmax(launches.longest, launches.last);
  launches.terms += terms;
  launches.count++;
  queued_seconds += launches.last;
  return GM_OK;
}

static gm_status wait_for_queue(unsigned number) {
  skipped_seconds += queued_seconds;
  queued_seconds = 0;
  return fake_gpu.wait(number);
}

static size_t workspace_bytes(const gm_tile *tile) {
  (void)tile;
  return 0;
}

static gm_status copy(const gm_view *to, const gm_view *from, size_t threads) {
  (void)to, (void)from, (void)threads;
  return GM_OK;
}

static gm_status borrow(unsigned number, size_t bytes, size_t limit,
                        gm_workspace *workspace) {
  (void)bytes;
  return fake_gpu.borrow(number, 1, limit, workspace);
}

static void poll(void) {}

static void install(card which, double link_rate) {
  installed = which;
  fake = (struct fake_state){.attributes = which.attributes,
                             .link_rate = link_rate};
  device = fake_gpu;
  device.run = run;
  device.wait = wait_for_queue;
  device.workspace_bytes = workspace_bytes;
  device.copy = copy;
  device.borrow = borrow;
  runtime = (gm_runtime){&counting_cpu, &device, poll,
                         .settings = {GM_AUTO, GM_AUTO_THRESHOLD, 1, 16,
                                      GM_DEFAULT_MEMORY, GM_MAX_TILE_COST}};
  gm_forget_history();
}

/* No element is ever read or written. */
static gm_view matrix(gm_element_type type, size_t rows, size_t columns,
                      unsigned holder) {
  return gm_packed_view(&installed, type, holder, (gm_shape){rows, columns, 1});
}

static gm_task min_plus(gm_element_type type, size_t side, unsigned holder) {
  static gm_product_arguments arguments;
  const gm_class of = type == GM_REAL32 ? GM_SINGLE : GM_DOUBLE;
  arguments = (gm_product_arguments){{of, of}, of, false};
  const gm_view square = matrix(type, side, side, holder);
  return gm_product_task(&arguments, &square, &square, &square);
}

static gm_task matrix_product(gm_element_type type, size_t side) {
  static gm_matmul matmul;
  const gm_view square = matrix(type, side, side, 1);
  matmul = (gm_matmul){{square, square}, .out = square};
  return gm_matmul_task(&matmul);
}

static gm_task one_pass(gm_element_type type, size_t elements) {
  static gm_reduction reduction;
  reduction.collapsed.shape = (gm_shape){1, elements, 1};
  const gm_view in = matrix(type, 1, elements, GM_HOST);
  const gm_view out[GM_MAX_VIEWS] = {matrix(type, 1, 1, GM_HOST)};
  return gm_reduce_task(&reduction, (gm_order){.element_type = type}, &in, out);
}

static bool runs(gm_task task) {
  memset(&launches, 0, sizeof launches);
  return gm_execute(&runtime, &task, 1) == GM_OK && gm_wait(&runtime) == GM_OK;
}

static bool the_first_launch_is_short_on_any_card(void) {
  const card cards[] = {h100, rtx_3050, gtx_1050};
  for (size_t k = 0; k < 6; k++) {
    const gm_element_type type = k % 2 ? GM_REAL32 : GM_REAL64;
    install(cards[k / 2], 3e9);
    EXPECT(runs(min_plus(type, 8192, 1)));
    EXPECT(launches.longest < 0.1 && launches.longest > 0.01);
    EXPECT(launches.terms == 0x1p39);
    EXPECT(runs(matrix_product(type, 16384)) && launches.longest < 0.1);
  }
  return true;
}

static bool a_large_mask_is_cut_below_its_halo(void) {
  enum { SIDE = 4096, WIDTH = 501 };
  static bool mask[WIDTH * WIDTH];
  static gm_footprint footprint = {.mask = mask};
  for (size_t k = 0; k < sizeof mask; k++)
    mask[k] = k % 2;
  for (size_t dim = 0; dim < 2; dim++)
    gm_add_dimension(&footprint,
                     (gm_filter_dim){SIDE, SIDE, -(WIDTH / 2), WIDTH, 1});
  gm_finish_footprint(&footprint);
  install(gtx_1050, 3e9);
  const gm_view image = matrix(GM_REAL32, SIDE, SIDE, 1);
  EXPECT(runs(gm_filter_task(&footprint, NULL,
                             (gm_order){.element_type = GM_REAL32}, &image,
                             &image)));
  EXPECT(launches.longest < 0.1);
  return true;
}

static bool a_late_launch_shortens_the_next(void) {
  install(rtx_3050, 3e9);
  const gm_task task = min_plus(GM_REAL64, 4096, 1);
  EXPECT(runs(task));
  const size_t usual = launches.count;

  installed.min_plus_rate[1] /= 40;
  EXPECT(runs(task) && launches.longest > 0.5 && launches.last <= 0.1);
  EXPECT(launches.terms < 1.05 * 0x1p36);
  EXPECT(runs(task) && launches.longest <= 0.1);

  installed = rtx_3050;
  EXPECT(runs(task) && runs(task) && launches.count == usual);
  return true;
}

/* Other tiles could round differently. */
static bool timing_never_changes_a_matrix_product(void) {
  install(rtx_3050, 3e9);
  const gm_task task = matrix_product(GM_REAL64, 4096);
  EXPECT(runs(task));
  const size_t usual = launches.count;
  installed.matmul_rate[1] /= 40;
  EXPECT(runs(task) && runs(task) && launches.count == usual);
  return true;
}

static bool goes_to_device(gm_task task) {
  return gm_beats_builtin(&runtime, &task);
}

static bool auto_uses_the_device_only_where_it_wins(void) {
  const size_t many = (size_t)1 << 24;
  install(h100, 50e9);
  EXPECT(goes_to_device(one_pass(GM_REAL64, (size_t)1 << 19)));
  install(rtx_3050, 12e9);
  EXPECT(goes_to_device(one_pass(GM_REAL64, many)));
  install(rtx_3050, 3e9);
  EXPECT(!goes_to_device(one_pass(GM_REAL64, many)));
  EXPECT(!goes_to_device(one_pass(GM_REAL32, many)));
  EXPECT(goes_to_device(one_pass(GM_INT16, many)));
  EXPECT(goes_to_device(min_plus(GM_REAL64, 2000, GM_HOST)));
  EXPECT(fake.link_timings == 1);
  return true;
}

static bool auto_keeps_doubles_off_a_very_weak_card(void) {
  install((card){.attributes = {2 * GIB, 2, 32}}, 12e9);
  EXPECT(!goes_to_device(min_plus(GM_REAL64, 2000, GM_HOST)));
  EXPECT(goes_to_device(min_plus(GM_REAL32, 2000, GM_HOST)));
  return true;
}

static bool a_link_that_was_busy_is_timed_again(void) {
  install(h100, 1e9);
  EXPECT(!goes_to_device(one_pass(GM_REAL64, (size_t)1 << 20)));
  fake.link_rate = 50e9;
  EXPECT(goes_to_device(one_pass(GM_REAL64, (size_t)1 << 26)));
  EXPECT(goes_to_device(one_pass(GM_REAL64, (size_t)1 << 20)));
  return true;
}

static bool a_slow_link_sends_the_search_to_the_cpu(void) {
  static double values[1 << 20];
  double least = -1;
  gm_task task = one_pass(GM_REAL64, sizeof values / sizeof *values);
  task.in[0].data = values;
  task.out[0].data = &least;
  gm_outcome outcome;
  install(rtx_3050, 3e9);
  EXPECT(gm_dispatch(&runtime, &task, GM_ANY_DEVICE, &outcome) == GM_OK);
  EXPECT(outcome.backend == GM_CPU && !outcome.fell_back && least == 0);
  runtime.settings.threshold = 1e6;
  EXPECT(gm_dispatch(&runtime, &task, GM_ANY_DEVICE, &outcome) == GM_OK);
  EXPECT(outcome.backend == GM_GPU);
  return true;
}

static bool released_memory_stays_a_small_share(void) {
  enum { BLOCKS = 32, BLOCK_BYTES = 1 << 20 };
  install((card){.attributes = {(size_t)2 * BLOCKS * BLOCK_BYTES, 20, 64}},
          3e9);
  gm_device_memory blocks[BLOCKS];
  for (size_t k = 0; k < BLOCKS; k++)
    EXPECT(gm_allocate_on_device(&device, 1, BLOCK_BYTES, &blocks[k]) == GM_OK);
  for (size_t k = 0; k < BLOCKS; k++)
    gm_release_on_device(&blocks[k]);
  EXPECT(fake.allocated == 2 && gm_empty_pool());
  return true;
}

void test_machines(void) {
  HOLDS(the_first_launch_is_short_on_any_card, 1);
  HOLDS(a_large_mask_is_cut_below_its_halo, 1);
  HOLDS(a_late_launch_shortens_the_next, 1);
  HOLDS(timing_never_changes_a_matrix_product, 1);
  HOLDS(auto_uses_the_device_only_where_it_wins, 1);
  HOLDS(auto_keeps_doubles_off_a_very_weak_card, 1);
  HOLDS(a_link_that_was_busy_is_timed_again, 1);
  HOLDS(a_slow_link_sends_the_search_to_the_cpu, 1);
  HOLDS(released_memory_stays_a_small_share, 1);
  skipped_seconds = 0;
  gm_forget_history();
}
