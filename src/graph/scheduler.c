#include "graph/scheduler.h"

#include <math.h>

#include "base/system.h"

enum {
  SMALL_ELEMENTS = 8192,

  /* The cost that one thread gets through in the 25 us of a round trip to a
     device.  About as many bytes can be downloaded into a new array in that
     time. */
  ROUND_TRIP_COST = 1 << 18,

  /* An expression with more nodes or loads than this is stored.  Three
     expressions within these limits, as the operands of one operator, still fit
     in one program. */
  MAX_NODES = 48,
  MAX_LOADS = 6,

  /* A node that exceeds the "memory" setting still counts as fitting if it is
     at most this many times as large as an array that it reads. */
  MAX_GROWTH = 8,

  /* Up to this cost per element, computing is about as fast as reading. */
  CHEAP_COST = GM_LIBRARY_COST - 1,

  /* An expression that does not fit is still stored once its views make it
     recompute more than MAX_RECOMPUTED operations.  The other two limits bound
     the traversal that counts them. */
  MAX_RECOMPUTED = 24,
  MAX_DEPTH = 48,
  MAX_VISITS = 512,

  /* The cost of storing a byte in new memory. */
  STORING_COST = 6,

  /* A matrix product that does not fit is still stored after this many reads of
     parts of it. */
  MANY_PARTIAL_READS = 4,

  /* The minimum saving that pays for a separate task. */
  HOISTING_COST = 1 << 21,

  COLLECTION_BYTES = 64 << 20,

  /* One thread computes all the terms of a fold, so a long one must have many
     results.  The upper limit keeps it short enough to write out. */
  SHORT_FOLD = 32,
  LONG_FOLD = 4096,
  MANY_RESULTS = 1 << 18,

  /* An array moves to a device for an assignment to at least one element in
     this many. */
  MAX_PAGES_FILLED = 1024,
};

/* No size counts as small under the "gpu" backend, or under any backend with a
   "threshold" of 0. */
static bool has_small_sizes(const gm_session *session) {
  const gm_settings *settings = &session->runtime.settings;
  return settings->backend != GM_GPU && settings->threshold != 0;
}

bool gm_is_small(const gm_session *session, double elements) {
  return elements < SMALL_ELEMENTS && has_small_sizes(session);
}

/* The work to compute one element of a node.  Counting stops past
   `max_nodes`. */
typedef struct {
  size_t max_nodes, elements, first_mark;
  size_t nodes, loads, operations, cost;
  size_t read_bytes; /* from arrays too large to be reread from a cache */
  size_t recomputed; /* operations that another view has already reached */
} workload;

/* For one element, and for a fold one term. */
static size_t cost_of(const gm_node *node) {
  if (node->form != GM_ELEMENTWISE)
    return node->form == GM_MATMUL ? GM_LIBRARY_COST
           : node->form == GM_FOLD ? GM_INSTRUCTION_COST
                                   : 0;
  return gm_operator_cost(node->op, gm_type_of(node->operand[0]));
}

/* A node that is used twice is computed once, unless one use is through a view
   or a fold, which reads it at other positions.  So each of those traverses its
   operands with a new mark, and they are counted again. */
// NOLINTNEXTLINE(misc-no-recursion): no deeper than MAX_DEPTH
static void add_workload(workload *sum, gm_node *node, size_t mark,
                         size_t depth, size_t terms) {
  if (node->mark == mark || depth > MAX_DEPTH || ++sum->nodes > sum->max_nodes)
    return;
  terms *= node->form == GM_FOLD ? node->fold.terms : 1;
  sum->cost += cost_of(node) * terms;
  if (node->form == GM_STORED) {
    sum->loads++;
    sum->read_bytes += gm_min(gm_node_bytes(node) / sum->elements,
                              gm_type_bytes(gm_type_of(node)) * terms);
  } else if (cost_of(node) > 0) {
    sum->operations += terms;
    sum->recomputed += node->mark >= sum->first_mark;
  }
  node->mark = mark;
  const size_t beneath = node->form == GM_ELEMENTWISE ? mark : gm_new_mark();
  for (size_t k = 0;
       k < GM_MAX_OPERANDS && node->operand[k] && node->form != GM_MATMUL; k++)
    add_workload(sum, node->operand[k], beneath, depth + 1, terms);
}

static workload workload_within(gm_node *node, size_t max_nodes) {
  workload sum = {max_nodes, gm_max(node->elements, 1),
                  .first_mark = gm_new_mark()};
  add_workload(&sum, node, sum.first_mark, 0, 1);
  return sum;
}

static workload workload_of(gm_node *node) {
  return workload_within(node, MAX_NODES);
}

bool gm_repays_round_trip(const gm_session *session, double cost) {
  return cost >= ROUND_TRIP_COST || !has_small_sizes(session);
}

gm_status gm_pin(gm_session *session, gm_node *node) {
  if (node->pin != GM_ANY_DEVICE ||
      !gm_calls_library(node->op, gm_type_of(node->operand[0])))
    return GM_OK;
  node->pin = node->device;
  return node->device == GM_HOST ? gm_default_device(session, &node->pin)
                                 : GM_OK;
}

gm_node *gm_pinned_elsewhere(gm_node *const *nodes, size_t count) {
  for (size_t k = 0; k < count; k++)
    for (size_t other = 0; other < count; other++)
      if (nodes[k]->pin != GM_ANY_DEVICE &&
          nodes[other]->pin != GM_ANY_DEVICE &&
          nodes[k]->pin != nodes[other]->pin &&
          nodes[k]->elements <= nodes[other]->elements)
        return nodes[k];
  return NULL;
}

/* The most elements of any one node that an evaluation of `root` reads. */
static double elements_read(const gm_node *root) {
  return (double)root->elements * (double)root->terms;
}

/* What the nodes of one task need, and where their arrays are. */
typedef struct {
  bool is_gpudata, all_on_host;
  unsigned holder; /* the device with the largest array, or GM_HOST */
  size_t largest, cost;
} survey;

static gm_status survey_nodes(gm_node *const *roots, size_t count, survey *s) {
  GM_FREED_LIST reachable = {0};
  GM_TRY(gm_list_reachable(roots, count, &reachable));
  *s = (survey){.all_on_host = true};
  for (size_t k = 0; k < reachable.count; k++) {
    gm_node *node = reachable.node[k];
    s->is_gpudata |= node->is_gpudata;
    s->cost += cost_of(node);
    if (node->form != GM_STORED)
      continue;
    GM_TRY(gm_check_buffer(&node->buffer));
    s->all_on_host &= gm_has_host_copy(node);
    if (node->buffer.device.bytes > s->largest) {
      s->largest = node->buffer.device.bytes;
      s->holder = node->buffer.device.device;
    }
  }
  return GM_OK;
}

/* If the node's device can no longer be used, as in a forked child, the node is
   pinned to the host from then on. */
static gm_status place_pinned(gm_session *session, gm_node *node,
                              unsigned *device) {
  if (node->pin != GM_HOST)
    GM_TRY(gm_fall_back(
        session,
        gm_try_device(session->runtime.gpu, node->pin, &(gm_device_state){0}),
        &node->pin));
  *device = node->pin;
  return GM_OK;
}

gm_status gm_place(gm_session *session, gm_node *const *nodes, size_t count,
                   bool for_host, unsigned *device) {
  survey s;
  GM_TRY(survey_nodes(nodes, count, &s));
  double cost = 0;
  for (size_t k = 0; k < count; k++) {
    if (nodes[k]->pin != GM_ANY_DEVICE)
      return place_pinned(session, nodes[k], device);
    cost += (double)gm_node_bytes(nodes[k]) +
            elements_read(nodes[k]) * (double)s.cost;
  }
  const bool host_may_win = s.all_on_host && has_small_sizes(session);
  if (host_may_win && for_host && s.cost <= CHEAP_COST && nodes[0]->terms == 1)
    *device = GM_HOST;
  else if (!s.is_gpudata ||
           (s.all_on_host && !gm_repays_round_trip(session, cost)))
    *device = GM_ANY_DEVICE;
  else if (s.holder != GM_HOST)
    *device = s.holder;
  else
    return gm_default_device(session, device);
  return GM_OK;
}

gm_status gm_place_result(gm_session *session, double elements,
                          unsigned *device) {
  const bool is_light =
      !gm_repays_round_trip(session, elements * sizeof(double));
  if (elements <= 1 || gm_is_small(session, elements) ||
      (*device == GM_ANY_DEVICE && is_light))
    *device = GM_HOST;
  return *device == GM_ANY_DEVICE ? gm_default_device(session, device) : GM_OK;
}

bool gm_should_upload(gm_node *node, const gm_node *root) {
  const gm_buffer *buffer = &node->buffer;
  const size_t missing = buffer->device.data
                             ? buffer->stale_end - buffer->stale_first
                             : node->elements;
  node->uses += fmin(elements_read(root), (double)node->elements);
  /* An ordinary array is most often a temporary, so it is streamed once first.
   */
  const double whole_reads = node->is_gpudata ? 1 : 2;
  const bool is_due = node->uses >= whole_reads * (double)missing;
  node->uses = is_due ? 0 : node->uses;
  return is_due;
}

bool gm_should_download(const gm_session *session, gm_node *node,
                        size_t trips) {
  node->round_trips += trips;
  return node->round_trips >= gm_node_bytes(node) / ROUND_TRIP_COST &&
         (node->form == GM_STORED || gm_fits(session, node));
}

bool gm_should_assign_on_device(const gm_session *session, gm_node *node,
                                const gm_node *values, size_t elements) {
  const bool is_large = !gm_has_host_copy(values) && values->elements > 1 &&
                        !gm_is_small(session, (double)elements);
  if (gm_has_host_copy(node))
    return is_large && (node->buffer.device.data ||
                        elements * MAX_PAGES_FILLED >= node->elements);
  return is_large || elements * sizeof(double) >= ROUND_TRIP_COST ||
         !gm_should_download(session, node, 1);
}

bool gm_should_fold(gm_shape slices, bool is_stored) {
  return slices.axis <= SHORT_FOLD ||
         (slices.axis <= LONG_FOLD && gm_slices(slices) >= MANY_RESULTS &&
          !is_stored);
}

bool gm_fits(const gm_session *session, const gm_node *node) {
  return gm_node_bytes(node) <= gm_max(session->runtime.settings.memory,
                                       MAX_GROWTH * node->largest_input);
}

/* Asks for room for four copies, since the user's script would hold several
   such arrays if it ran without gpudata. */
bool gm_fits_host(double bytes) {
  return gm_has_room(4 * bytes);
}

/* Detects cases like a stencil that is applied repeatedly, whose work doubles
   with each application. */
static bool recomputes_much(gm_node *node) {
  return workload_within(node, MAX_VISITS).recomputed > MAX_RECOMPUTED;
}

bool gm_has_outgrown(const gm_session *session, gm_node *node) {
  if (!gm_fits(session, node))
    return recomputes_much(node) && gm_fits_host((double)gm_node_bytes(node));
  const workload own = workload_of(node);
  return own.nodes > MAX_NODES || own.loads > MAX_LOADS;
}

/* A single operation that broadcasts is not hoisted.  Its operands are much
   smaller than its result, so recomputing it is faster than reading it. */
bool gm_is_worth_hoisting(const gm_session *session, gm_node *operand,
                          size_t elements) {
  if (operand->form == GM_STORED ||
      operand->elements * GM_MANY_REPEATS > elements ||
      !gm_fits(session, operand))
    return false;
  const workload own = workload_of(operand);
  const bool grows = gm_node_bytes(operand) > operand->largest_input;
  const double speedup = operand->device == GM_HOST ? 1 : GM_KERNEL_SPEEDUP;
  return own.operations > grows &&
         (double)elements * (double)own.cost >= HOISTING_COST * speedup;
}

/* A node is worth keeping once reading it would have saved as much as storing
   it costs.  A small saving is never worth the memory. */
static bool is_worth_keeping(const gm_session *session, gm_node *node) {
  const workload own = workload_of(node);
  if (!gm_fits(session, node))
    return (own.nodes > MAX_NODES ||
            node->partial_reads >= MANY_PARTIAL_READS) &&
           gm_fits_host((double)gm_node_bytes(node));
  const double bytes = (double)gm_type_bytes(gm_type_of(node));
  const double saving = (double)(own.cost + own.read_bytes) - bytes;
  const double repeats = node->uses / (double)node->elements - 1;
  return own.operations > 0 && saving > bytes / 2 &&
         repeats * saving >= STORING_COST * bytes;
}

gm_status gm_find_reused(const gm_session *session, gm_node *root,
                         bool may_be_root, gm_node **reused) {
  *reused = NULL;
  GM_FREED_LIST reachable = {0};
  GM_TRY(gm_list_reachable(&root, 1, &reachable));
  for (size_t k = !may_be_root; k < reachable.count; k++) {
    gm_node *node = reachable.node[k];
    if (node->form == GM_STORED)
      continue;
    /* Even one row of a matrix product takes all its panels. */
    const bool is_product = node->form == GM_MATMUL;
    const double read = fmin(elements_read(root), (double)node->elements);
    node->uses += is_product ? (double)node->elements : read;
    node->partial_reads += is_product && 2 * read <= (double)node->elements;
    if (!*reused && node->uses >= 2 * (double)node->elements &&
        is_worth_keeping(session, node))
      *reused = node;
  }
  return GM_OK;
}

bool gm_is_held_by_subviews(const gm_node *node, size_t others) {
  return node->subviews > 0 && node->references == node->subviews + others &&
         2 * node->subview_elements <= node->elements;
}

bool gm_is_due_for_collection(void) {
  static size_t min_since_last;
  const size_t bytes = gm_bytes_in_buffers();
  const bool is_due = bytes > min_since_last + COLLECTION_BYTES;
  min_since_last = is_due ? bytes : gm_min(min_since_last, bytes);
  return is_due;
}

/* The bytes of the stored nodes that would be freed along with this node. */
// NOLINTNEXTLINE(misc-no-recursion): no deeper than MAX_DEPTH
static size_t bytes_held_alone(const gm_node *node, size_t mark, size_t depth) {
  size_t bytes = node->form == GM_STORED ? gm_node_bytes(node) : 0;
  for (size_t k = 0; k < GM_MAX_OPERANDS && node->operand[k]; k++) {
    gm_node *operand = node->operand[k];
    operand->visits = operand->mark == mark ? operand->visits + 1 : 1;
    operand->mark = mark;
    if (operand->visits == operand->references && depth < MAX_DEPTH)
      bytes += bytes_held_alone(operand, mark, depth + 1);
  }
  return bytes;
}

/* Most nodes are temporaries of the running statement and will soon be freed,
   so a node is skipped in the first collection that sees it. */
bool gm_saves_memory(const gm_session *session, gm_node *node) {
  const bool is_old = node->has_survived;
  node->has_survived = true;
  if (gm_is_subview(node) && gm_is_held_by_subviews(node->operand[0], 0))
    return gm_fits(session, node);
  return is_old && gm_fits(session, node) &&
         bytes_held_alone(node, gm_new_mark(), 0) >= 2 * gm_node_bytes(node);
}
