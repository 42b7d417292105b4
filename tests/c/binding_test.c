/* Expressions whose arrays are not where they run, through views of any
   shape. */

#include "fake_backends.h"
#include "harness.h"
#include "ops/evaluate.h"
#include "ops/rearrange.h"
#include "runtime/executor.h"

enum { DIMS = 4, MAX_EXTENT = 12, MAX_ELEMENTS = 12 * 12 * 12 * 12 };

static double numbers[2 * MAX_ELEMENTS], list[MAX_EXTENT];
static double expected[2 * MAX_ELEMENTS], observed[2 * MAX_ELEMENTS];

static void never_interrupt(void) {}

static gm_leaf leaf_of(const double *data, size_t count) {
  return (gm_leaf){{data, count * sizeof *data, GM_HOST}, .type = GM_DOUBLE};
}

static gm_positions random_positions(size_t extent, const gm_leaf *listed) {
  const size_t step = 1 + random_below(3);
  const size_t count = 1 + random_below(gm_ceil_div(extent, step));
  const size_t first = random_below(extent - (count - 1) * step);
  switch (random_below(8)) {
  case 0:
    return (gm_positions){count, .list = listed};
  case 1:
  case 2:
    return (gm_positions){count, extent - 1 - first, -(ptrdiff_t)step, NULL};
  case 3:
  case 4:
    return (gm_positions){count, first, (ptrdiff_t)step, NULL};
  default:
    return (gm_positions){extent, 0, 1, NULL};
  }
}

/* An array that is indexed, permuted and broadcast at random. */
static bool make_view(gm_expression *e, bool complex) {
  size_t extents[DIMS];
  size_t order[DIMS];
  size_t elements = 1;
  for (size_t dim = 0; dim < DIMS; dim++) {
    elements *= extents[dim] = 2 + random_below(MAX_EXTENT - 1);
    const size_t other = random_below(2) ? dim : random_below(dim + 1);
    order[dim] = dim;
    order[dim] = order[other];
    order[other] = dim;
  }
  gm_express_array(e, leaf_of(numbers, elements << complex), complex, elements);
  const gm_leaf listed = leaf_of(list, MAX_EXTENT);
  size_t below = 1;
  for (size_t dim = 0; dim < DIMS; below *= extents[dim++]) {
    const gm_positions positions = random_positions(extents[dim], &listed);
    EXPECT(gm_select(e, below, extents[dim], positions));
    extents[dim] = positions.count;
  }
  EXPECT(gm_permute(e, DIMS, extents, order));
  if (below * 3 <= MAX_ELEMENTS && random_below(2))
    EXPECT(gm_broadcast(e, random_below(2) ? 1 : extents[order[0]], 3));
  return true;
}

static bool a_card_reads_the_same_elements_as_the_host(void) {
  fake = (struct fake_state){0};
  const gm_runtime runtime = {
      &counting_cpu,
      &fake_gpu,
      never_interrupt,
      {.threads = 1, .memory = (size_t)2048 << random_below(5)}};
  const bool complex = random_below(2);
  gm_expression e;
  gm_compiled compiled;
  EXPECT(make_view(&e, complex));
  EXPECT(gm_compile(&e, random_below(e.rank + 1), &compiled));
  const gm_view in = gm_unformed_view(
      &compiled.program, complex ? GM_COMPLEX64 : GM_REAL64, GM_HOST);
  for (unsigned card = GM_HOST; card <= 1; card++) {
    const gm_view out = gm_packed_view(card == GM_HOST ? expected : observed,
                                       in.kind, GM_HOST, gm_shape_of(&in));
    const gm_task task = gm_evaluate_task(&compiled, &in, &out);
    EXPECT(gm_execute(&runtime, &task, card) == GM_OK);
  }
  for (size_t k = 0; k < gm_stored_elements(&in) << complex; k++)
    EXPECT(observed[k] == expected[k]);
  return true;
}

void test_binding(void) {
  for (size_t k = 0; k < sizeof numbers / sizeof *numbers; k++)
    numbers[k] = (double)k;
  for (size_t k = 0; k < MAX_EXTENT; k++)
    list[k] = (double)(1 + random_below(2));
  HOLDS(a_card_reads_the_same_elements_as_the_host, 5000);
}
