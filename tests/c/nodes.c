#include "nodes.h"

#include <stdio.h>
#include <stdlib.h>

#include "fake_backends.h"
#include "graph/elementwise.h"
#include "graph/materialize.h"
#include "graph/views.h"

gm_session session;
static size_t host_arrays;

void must(gm_status status) {
  if (status != GM_OK) {
    printf("unexpected failure %d: %s\n", status, gm_failure());
    (void)fflush(stdout);
    abort();
  }
}

static void do_nothing(void) {}

static void free_array(void *owner) {
  host_arrays--;
  free(owner);
}

static gm_status new_array(gm_array_type type, gm_size size,
                           gm_host_array *array) {
  void *data = malloc(gm_size_elements(size) * gm_type_bytes(type));
  host_arrays++;
  *array = (gm_host_array){data, data, free_array};
  return GM_OK;
}

void start_session(gm_backend_name backend, size_t memory) {
  if (session.runtime.gpu)
    (void)gm_wait(&session.runtime);
  fake = (struct fake_state){0};
  gm_counters = (struct gm_counters){0};
  const gm_settings settings = {backend,          .threshold = 0,
                                .device = 1,      .threads = 1,
                                .memory = memory, .max_host_cost = memory / 2};
  session = (gm_session){
      {&counting_cpu, &fake_gpu, do_nothing, settings, .new_array = new_array},
      .warn = do_nothing};
}

bool session_holds_nothing(void) {
  gm_empty_pool();
  return host_arrays == 0 && gm_bytes_in_buffers() == 0 && !gm_newest_lazy() &&
         fake.allocated == 0 && fake.borrowed == 0 && !fake.current;
}

gm_node *new_counting(gm_size size, double first) {
  const gm_array_type type = {GM_DOUBLE, false};
  gm_host_array host;
  must(new_array(type, size, &host));
  for (size_t k = 0; k < gm_size_elements(size); k++)
    ((double *)host.data)[k] = first + (double)k;
  gm_node *node = NULL;
  must(gm_new_leaf(type, size, host, true, &node));
  return node;
}

gm_node *new_matrix(size_t rows, size_t columns, double first) {
  return new_counting((gm_size){2, (size_t[]){rows, columns}}, first);
}

gm_node *new_number(double number) {
  gm_node *node = NULL;
  must(gm_new_constant(GM_DOUBLE, number, 0, &node));
  return node;
}

gm_node *new_applied(gm_operator op, gm_node *a, gm_node *b) {
  gm_node *result = NULL;
  must(gm_elementwise(&session, op, (gm_node *[]){a, b}, &result));
  gm_release(a);
  gm_release(b);
  return result;
}

gm_node *new_element(gm_node *node, size_t position) {
  const gm_subscript subscript = {node->elements, 1, position, .stride = 1};
  gm_node *element = NULL;
  must(gm_index(&session, node, &subscript, 1, (gm_size){2, (size_t[]){1, 1}},
                &element));
  gm_release(node);
  return element;
}

const double *values_of(gm_node *node) {
  must(gm_materialize_on_host(&session, node));
  return node->buffer.host.data;
}
