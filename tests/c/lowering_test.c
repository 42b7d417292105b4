/* Compares random chains of views and sums with plain loops, both on the host
   and streamed through a fake device with little memory. */

#include <stdlib.h>

#include "fake_backends.h"
#include "graph/materialize.h"
#include "graph/views.h"
#include "harness.h"
#include "nodes.h"

enum { RANK = 4, MAX_EXTENT = 7, MAX_ELEMENTS = 7 * 7 * 7 * 7 };

/* A node, and the values that it should have. */
typedef struct {
  gm_node *node;
  size_t extents[RANK];
  double values[MAX_ELEMENTS];
} example;

static gm_size size_of(const example *e) {
  return (gm_size){RANK, e->extents};
}

static void coordinates_of(const example *e, size_t position, size_t *at) {
  for (size_t dim = 0; dim < RANK; position /= e->extents[dim++])
    at[dim] = position % e->extents[dim];
}

/* A dimension of length 1 is broadcast. */
static double value_at(const example *e, const size_t *at) {
  size_t position = 0;
  for (size_t dim = RANK; dim-- > 0;)
    position = position * e->extents[dim] + at[dim] % e->extents[dim];
  return e->values[position];
}

static void make_stored(example *e) {
  const double first = (double)random_below(1000);
  e->node = new_counting(size_of(e), first);
  for (size_t k = 0; k < e->node->elements; k++)
    e->values[k] = first + (double)k;
  if (random_below(3) == 0)
    must(gm_materialize_on_device(&session, e->node));
}

static gm_subscript random_subscript(size_t extent, size_t *picked) {
  const size_t stride = 1 + random_below(3);
  const size_t count = 1 + random_below(gm_ceil_div(extent, stride));
  const size_t first = random_below(extent - (count - 1) * stride);
  const gm_subscript choices[] = {
      {extent, 1 + random_below(MAX_EXTENT), .list = NULL},
      {extent, 1 + random_below(MAX_EXTENT), first, .stride = 0},
      {extent, count, extent - 1 - first, .stride = -(ptrdiff_t)stride},
      {extent, count, first, .stride = (ptrdiff_t)stride},
      {extent, extent, .stride = 1}};
  const size_t choice = gm_min(random_below(9), 4);
  gm_subscript subscript = choices[choice];
  subscript.list = choice == 0 ? new_matrix(1, subscript.count, 0) : NULL;
  for (size_t k = 0; k < subscript.count; k++) {
    picked[k] = subscript.list ? random_below(extent)
                               : subscript.first + k * (size_t)subscript.stride;
    if (subscript.list)
      ((double *)subscript.list->buffer.host.data)[k] = (double)picked[k];
  }
  return subscript;
}

static void make_indexed(const example *from, example *to) {
  gm_subscript subscripts[RANK];
  size_t picked[RANK][MAX_EXTENT] = {{0}};
  for (size_t dim = 0; dim < RANK; dim++) {
    subscripts[dim] = random_subscript(from->extents[dim], picked[dim]);
    to->extents[dim] = subscripts[dim].count;
  }
  must(
      gm_index(&session, from->node, subscripts, RANK, size_of(to), &to->node));
  for (size_t k = 0, at[RANK]; k < to->node->elements; k++) {
    coordinates_of(to, k, at);
    for (size_t dim = 0; dim < RANK; dim++)
      at[dim] = picked[dim][at[dim]];
    to->values[k] = value_at(from, at);
  }
  for (size_t dim = 0; dim < RANK; dim++)
    gm_release(subscripts[dim].list);
}

static void shuffle_extents(const example *from, example *to, size_t *order) {
  for (size_t dim = 0; dim < RANK; dim++) {
    const size_t other = random_below(dim + 1);
    order[dim] = dim;
    order[dim] = order[other];
    order[other] = dim;
  }
  for (size_t dim = 0; dim < RANK; dim++)
    to->extents[dim] = from->extents[order[dim]];
}

static void make_permuted(const example *from, example *to) {
  size_t order[RANK];
  shuffle_extents(from, to, order);
  must(gm_permute(&session, from->node, order, size_of(to), &to->node));
  for (size_t k = 0, at[RANK], before[RANK]; k < to->node->elements; k++) {
    coordinates_of(to, k, at);
    for (size_t dim = 0; dim < RANK; dim++)
      before[order[dim]] = at[dim];
    to->values[k] = value_at(from, before);
  }
}

static void make_reshaped(const example *from, example *to) {
  shuffle_extents(from, to, (size_t[RANK]){0});
  must(gm_reshape(from->node, size_of(to), &to->node));
  memcpy(to->values, from->values, sizeof to->values);
}

static void make_sum(const example *from, example *to) {
  static example other;
  for (size_t dim = 0; dim < RANK; dim++) {
    to->extents[dim] = from->extents[dim] > 1 ? from->extents[dim]
                                              : 1 + random_below(MAX_EXTENT);
    other.extents[dim] =
        from->extents[dim] > 1 && random_below(2) ? 1 : to->extents[dim];
  }
  make_stored(&other);
  to->node = new_applied(GM_OP_PLUS, gm_retain(from->node), other.node);
  for (size_t k = 0, at[RANK]; k < to->node->elements; k++) {
    coordinates_of(to, k, at);
    to->values[k] = value_at(from, at) + value_at(&other, at);
  }
}

static bool a_chain_of_views_equals_plain_loops(void) {
  static void (*const steps[])(const example *, example *) = {
      make_indexed, make_permuted, make_reshaped, make_sum};
  static example now;
  static example next;
  const bool on_device = random_below(2);
  start_session(on_device ? GM_GPU : GM_CPU, (size_t)8192 << random_below(5));
  for (size_t dim = 0; dim < RANK; dim++)
    now.extents[dim] = 1 + random_below(MAX_EXTENT);
  make_stored(&now);
  for (size_t left = random_below(8); left-- > 0; now = next) {
    steps[random_below(4)](&now, &next);
    gm_release(now.node);
  }
  const double *values = values_of(now.node);
  for (size_t k = 0; k < now.node->elements; k++)
    EXPECT(values[k] == now.values[k]);
  EXPECT((on_device ? gm_counters.cpu_tasks : gm_counters.gpu_tasks) == 0);
  gm_release(now.node);
  EXPECT(session_holds_nothing());
  return true;
}

/* Each iteration adds a constant and a load, so the chain is too long for one
   program and must run as several.  The intermediate results are too large for
   the scheduler to store. */
static bool a_long_chain_runs_in_stages(void) {
  enum { N = 300, MEMORY = 64 << 10 };
  const size_t steps = 1 + random_below(200);
  start_session(random_below(2) ? GM_GPU : GM_CPU, MEMORY);
  gm_node *sum = new_matrix(N, 1, 0);
  for (size_t k = 0; k < steps; k++)
    sum = new_applied(GM_OP_PLUS,
                      new_applied(GM_OP_MINUS, sum, new_number((double)k)),
                      new_matrix(1, N, (double)k));
  EXPECT(sum->form == GM_ELEMENTWISE);
  const double *values = values_of(sum);
  for (size_t column = 0; column < N; column++)
    for (size_t row = 0; row < N; row++)
      EXPECT(values[row + N * column] == (double)(row + steps * column));
  EXPECT(fake.max_borrowed <= MEMORY);
  gm_release(sum);
  EXPECT(session_holds_nothing());
  return true;
}

static bool a_chain_may_be_deeper_than_the_stack(void) {
  enum { N = 100000, STEPS = 200000 };
  start_session(GM_CPU, GM_MIN_MEMORY);
  gm_node *sum =
      new_applied(GM_OP_PLUS, new_matrix(N, 1, 0), new_matrix(1, N, 0));
  for (size_t k = 0; k < STEPS; k++)
    sum = new_applied(GM_OP_PLUS, sum, new_number(1));
  gm_node *element = new_element(sum, 7);
  EXPECT(values_of(element)[0] == 7 + STEPS);
  gm_release(element);
  EXPECT(session_holds_nothing());
  return true;
}

void test_lowering(void) {
  HOLDS(a_chain_of_views_equals_plain_loops, 5000);
  HOLDS(a_long_chain_runs_in_stages, 20);
  HOLDS(a_chain_may_be_deeper_than_the_stack, 1);
}
