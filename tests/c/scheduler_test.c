/* Tests what the scheduler materializes and where, and how much is transferred
   between host and device. */

#include <math.h>
#include <pthread.h>

#include "fake_backends.h"
#include "graph/assign.h"
#include "graph/checks.h"
#include "graph/materialize.h"
#include "harness.h"
#include "nodes.h"

enum { N = 1000, BYTES = N * sizeof(double) };

static gm_node *new_resident(size_t rows, size_t columns) {
  gm_node *node =
      new_applied(GM_OP_PLUS, new_matrix(rows, columns, 0), new_number(1));
  must(gm_materialize(&session, node));
  return node;
}

static bool a_loop_that_feeds_back_stays_short(void) {
  start_session(GM_GPU, GM_MIN_MEMORY);
  gm_node *x = new_resident(N, 1);
  for (size_t k = 0; k < 1000; k++) {
    x = new_applied(GM_OP_PLUS, x, new_number(1));
    EXPECT(gm_resident_bytes() == BYTES);
  }
  EXPECT(gm_counters.gpu_tasks < 100 && gm_counters.downloaded == 0);
  EXPECT(values_of(x)[5] == 1006);
  gm_release(x);
  EXPECT(session_holds_nothing());
  return true;
}

static size_t chain_length(const gm_node *node) {
  size_t length = 0;
  for (; node; node = node->operand[0])
    length++;
  return length;
}

static bool so_does_one_that_reads_a_table_past_the_setting(void) {
  start_session(GM_CPU, 32 << 10);
  gm_node *x =
      new_applied(GM_OP_PLUS, new_matrix(100, 1, 0), new_matrix(1, 100, 0));
  for (size_t k = 0; k < 200; k++) {
    x = new_applied(GM_OP_PLUS, x, new_number(1));
    must(gm_schedule_reused(&session, x));
    EXPECT(chain_length(x) < 30);
  }
  EXPECT(values_of(x)[0] == 200);
  gm_release(x);
  EXPECT(session_holds_nothing());
  return true;
}

static bool a_mask_is_stored_when_it_is_read_again(void) {
  start_session(GM_CPU, GM_MIN_MEMORY);
  gm_node *mask = new_applied(GM_OP_GT, new_matrix(N, 1, 0), new_number(9));
  for (size_t use = 1; use <= 2; use++) {
    must(gm_schedule_reused(&session, mask));
    EXPECT((mask->form == GM_STORED) == (use == 2));
  }
  gm_release(mask);
  EXPECT(session_holds_nothing());
  return true;
}

static bool a_costly_node_is_stored_for_reuse(void) {
  start_session(GM_CPU, GM_MIN_MEMORY);
  const bool is_costly = random_below(2);
  gm_node *shared = new_applied(is_costly ? GM_OP_EXP : GM_OP_UMINUS,
                                new_matrix(N, 1, -N), NULL);
  for (size_t use = 1; use <= 3; use++) {
    GM_OWNED_NODE *sum =
        new_applied(GM_OP_PLUS, gm_retain(shared), new_number(1));
    must(gm_materialize(&session, sum));
    EXPECT((shared->form == GM_STORED) == (is_costly && use >= 2));
  }
  gm_release(shared);
  EXPECT(session_holds_nothing());
  return true;
}

static bool a_library_function_stays_on_its_backend(void) {
  start_session(GM_AUTO, GM_MIN_MEMORY);
  gm_node *sine = new_applied(GM_OP_SIN, new_matrix(N, 1, 0), NULL);
  session.runtime.settings.backend = GM_CPU;
  gm_node *element = new_element(sine, 3);
  EXPECT(values_of(element)[0] == sin(3));
  EXPECT(gm_counters.gpu_tasks == 1 && gm_counters.cpu_tasks == 0);
  gm_release(element);
  EXPECT(session_holds_nothing());
  return true;
}

static bool complexity_takes_at_most_one_pass(void) {
  start_session(GM_CPU, GM_MIN_MEMORY);
  const bool has_negative = random_below(2);
  gm_node *x = new_matrix(N, 1, has_negative ? -1 : 0);
  gm_node *proved =
      new_applied(GM_OP_SQRT, new_applied(GM_OP_ABS, gm_retain(x), NULL), NULL);
  EXPECT(proved->complexity == GM_REAL && gm_counters.cpu_tasks == 0);
  for (size_t k = 0; k < 3; k++) {
    GM_OWNED_NODE *root = new_applied(GM_OP_SQRT, gm_retain(x), NULL);
    must(gm_resolve_complexity(&session, root));
    EXPECT(root->complexity == (has_negative ? GM_COMPLEX : GM_REAL));
  }
  EXPECT(gm_counters.cpu_tasks == 1);
  gm_release(proved);
  gm_release(x);
  EXPECT(session_holds_nothing());
  return true;
}

static bool a_small_assignment_sends_only_its_values(void) {
  start_session(GM_GPU, GM_MIN_MEMORY);
  gm_node *x = new_resident(N, N);
  gm_node *sharer = random_below(2) ? gm_retain(x) : NULL;
  gm_counters = (struct gm_counters){0};
  gm_node *assigned = NULL;
  gm_node *values = new_matrix(4, 1, -4);
  const gm_subscript odd = {x->elements, 4, 7, .stride = -2};
  must(gm_assign_on_device(&session, x, &odd, 1, values, &assigned));
  gm_release(values);
  EXPECT((assigned == x) == !sharer);
  gm_release(x);
  EXPECT(gm_counters.uploaded == 32 && gm_counters.downloaded == 0);
  const double expected[] = {1, -1, 3, -2, 5, -3, 7, -4};
  for (size_t k = 0; k < 8; k++)
    EXPECT(values_of(assigned)[k] == expected[k] &&
           (!sharer || values_of(sharer)[k] == (double)k + 1));
  gm_release(assigned);
  gm_release(sharer);
  EXPECT(session_holds_nothing());
  return true;
}

/* The host waits only for a value, or when the queue has grown long. */
static bool statements_are_queued(void) {
  start_session(GM_GPU, GM_MIN_MEMORY);
  gm_node *x = new_resident(N, N);
  size_t queued = 0;
  for (; fake.waits == 0; queued++) {
    x = new_applied(GM_OP_PLUS, x, new_number(1));
    must(gm_materialize(&session, x));
    EXPECT(queued < 10000);
  }
  EXPECT(queued > 10);
  x = new_applied(GM_OP_PLUS, x, new_number(1));
  must(gm_materialize(&session, x));
  fake.failing_step = fake.steps + 2; /* after entering the device */
  EXPECT(gm_wait(&session.runtime) == GM_DEVICE_FAILURE);
  gm_release(x);
  EXPECT(session_holds_nothing());
  return true;
}

static bool reading_many_elements_ends_in_one_download(void) {
  start_session(GM_GPU, GM_MIN_MEMORY);
  gm_node *x = new_resident(N, N);
  for (size_t k = 0; k < 100; k++) {
    GM_OWNED_NODE *element = new_element(gm_retain(x), 7 * k);
    EXPECT(values_of(element)[0] == (double)(7 * k + 1));
    EXPECT(k > 10 || !gm_has_host_copy(x));
  }
  EXPECT(gm_has_host_copy(x) &&
         gm_counters.downloaded < (size_t)(N + 1) * BYTES);
  gm_release(x);
  EXPECT(session_holds_nothing());
  return true;
}

static bool a_full_device_moves_the_oldest_to_the_host(void) {
  enum { ARRAYS = 6, ROOM = 3 };
  start_session(GM_GPU, GM_MIN_MEMORY);
  fake.max_blocks = ROOM;
  gm_node *arrays[ARRAYS];
  for (size_t k = 0; k < ARRAYS; k++)
    arrays[k] = new_resident(N, 1);
  EXPECT(!arrays[0]->buffer.device.data &&
         arrays[ARRAYS - 1]->buffer.device.data);
  gm_node *sum = new_number(0);
  for (size_t k = 0; k < ARRAYS; k++)
    sum = new_applied(GM_OP_PLUS, sum, arrays[k]);
  EXPECT(values_of(sum)[N - 1] == ARRAYS * N && gm_counters.cpu_tasks == 0);
  gm_release(sum);
  EXPECT(session_holds_nothing());
  return true;
}

static bool a_reset_loses_only_what_has_no_host_copy(void) {
  start_session(GM_GPU, GM_MIN_MEMORY);
  gm_node *lost = new_resident(N, 1);
  gm_node *kept = new_resident(N, 1);
  values_of(kept);
  gm_empty_pool();
  fake.generation[1]++;
  fake.allocated = 0;
  EXPECT(gm_materialize_on_host(&session, lost) == GM_STALE_HANDLE);
  EXPECT(strstr(gm_failure(), "reset"));
  kept = new_applied(GM_OP_UMINUS, kept, NULL);
  EXPECT(values_of(kept)[1] == -2);
  gm_release(lost);
  gm_release(kept);
  EXPECT(session_holds_nothing());
  return true;
}

static gm_node *new_table(void) {
  return new_applied(GM_OP_TIMES, new_resident(100, 1), new_matrix(1, 100, 1));
}

static bool a_failure_leaves_a_node_as_it_was(void) {
  gm_status status = GM_DEVICE_FAILURE;
  for (size_t step = 1; status != GM_OK; step++) {
    start_session(GM_GPU, 32 << 10);
    gm_node *table = new_table();
    fake.failing_step = fake.steps + step;
    status = gm_materialize_on_host(&session, table);
    fake.failing_step = 0;
    EXPECT(values_of(table)[9999] == 10000 && (step > 1 || status != GM_OK));
    gm_release(table);
    EXPECT(session_holds_nothing());
  }
  return true;
}

static size_t polls_left;

/* Ending the thread unwinds its stack, as Octave's exception does. */
static void count_down(void) {
  if (polls_left > 0 && --polls_left == 0)
    pthread_exit(NULL);
}

static void *read_in_thread(void *node) {
  values_of(node);
  return node;
}

static bool so_does_an_interrupt(void) {
  void *finished = NULL;
  for (size_t fatal = 1; !finished; fatal++) {
    start_session(GM_GPU, 32 << 10);
    gm_node *table = new_table();
    session.runtime.poll = count_down;
    polls_left = fatal;
    pthread_t thread;
    EXPECT(pthread_create(&thread, NULL, read_in_thread, table) == 0);
    pthread_join(thread, &finished);
    polls_left = 0;
    EXPECT(values_of(table)[9999] == 10000 && (fatal > 1 || !finished));
    gm_release(table);
    EXPECT(session_holds_nothing());
  }
  return true;
}

void test_scheduler(void) {
  HOLDS(a_loop_that_feeds_back_stays_short, 1);
  HOLDS(so_does_one_that_reads_a_table_past_the_setting, 1);
  HOLDS(a_mask_is_stored_when_it_is_read_again, 1);
  HOLDS(a_costly_node_is_stored_for_reuse, 8);
  HOLDS(a_library_function_stays_on_its_backend, 1);
  HOLDS(complexity_takes_at_most_one_pass, 8);
  HOLDS(a_small_assignment_sends_only_its_values, 8);
  HOLDS(statements_are_queued, 1);
  HOLDS(reading_many_elements_ends_in_one_download, 1);
  HOLDS(a_full_device_moves_the_oldest_to_the_host, 1);
  HOLDS(a_reset_loses_only_what_has_no_host_copy, 1);
  HOLDS(a_failure_leaves_a_node_as_it_was, 1);
  HOLDS(so_does_an_interrupt, 1);
}
