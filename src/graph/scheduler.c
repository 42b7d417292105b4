#include "graph/scheduler.h"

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

  MANY_REPEATS = 16,
  /* The minimum saving that pays for a separate task. */
  HOISTING_COST = 1 << 21,

  COLLECTION_BYTES = 64 << 20,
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
  size_t max_nodes, first_mark;
  size_t nodes, loads, operations, cost;
  size_t recomputed; /* operations that another view has already reached */
} workload;

static size_t cost_of(const gm_node *operation) {
  return gm_calls_library(operation->op, gm_type_of(operation->operand[0]))
             ? GM_LIBRARY_COST
             : GM_INSTRUCTION_COST;
}

/* A node that is used twice is computed once, unless one use is through a view,
   which reads it at other positions.  So each view traverses its operands with
   a new mark, and they are counted again. */
// NOLINTNEXTLINE(misc-no-recursion): no deeper than MAX_DEPTH
static void add_workload(workload *sum, gm_node *node, size_t mark,
                         size_t depth) {
  if (node->mark == mark || depth > MAX_DEPTH || ++sum->nodes > sum->max_nodes)
    return;
  sum->loads += node->form == GM_STORED;
  if (node->form == GM_ELEMENTWISE) {
    sum->operations++;
    sum->cost += cost_of(node);
    sum->recomputed += node->mark >= sum->first_mark;
  }
  node->mark = mark;
  const size_t beneath = node->form == GM_VIEW ? gm_new_mark() : mark;
  for (size_t k = 0; k < GM_MAX_OPERANDS && node->operand[k]; k++)
    add_workload(sum, node->operand[k], beneath, depth + 1);
}

static workload workload_within(gm_node *node, size_t max_nodes) {
  workload sum = {max_nodes, .first_mark = gm_new_mark()};
  add_workload(&sum, node, sum.first_mark, 0);
  return sum;
}

static workload workload_of(gm_node *node) {
  return workload_within(node, MAX_NODES);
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
    s->cost += node->form == GM_ELEMENTWISE ? cost_of(node) : 0;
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
            (double)nodes[k]->elements * (double)s.cost;
  }
  const bool host_may_win = s.all_on_host && has_small_sizes(session);
  if (host_may_win && for_host && s.cost <= CHEAP_COST)
    *device = GM_HOST;
  else if (!s.is_gpudata || (host_may_win && cost < ROUND_TRIP_COST))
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
      has_small_sizes(session) && elements * sizeof(double) < ROUND_TRIP_COST;
  if (elements <= 1 || gm_is_small(session, elements) ||
      (*device == GM_ANY_DEVICE && is_light))
    *device = GM_HOST;
  return *device == GM_ANY_DEVICE ? gm_default_device(session, device) : GM_OK;
}

bool gm_should_upload(gm_node *node, size_t elements) {
  const gm_buffer *buffer = &node->buffer;
  const size_t missing = buffer->device.data
                             ? buffer->stale_end - buffer->stale_first
                             : node->elements;
  node->uses += (double)elements;
  const bool is_due = node->is_gpudata && node->uses >= (double)missing;
  node->uses = is_due ? 0 : node->uses;
  return is_due;
}

bool gm_should_download(const gm_session *session, gm_node *node,
                        size_t trips) {
  node->round_trips += trips;
  return node->round_trips >= gm_node_bytes(node) / ROUND_TRIP_COST &&
         (node->form == GM_STORED || gm_fits(session, node));
}

bool gm_fits(const gm_session *session, const gm_node *node) {
  return gm_node_bytes(node) <= gm_max(session->runtime.settings.memory,
                                       MAX_GROWTH * node->largest_input);
}

/* Asks for room for four copies, since the user's script would hold several
   such arrays if it ran without gpudata. */
static bool fits_host(const gm_node *node) {
  return gm_has_room(4 * (double)gm_node_bytes(node));
}

/* Detects cases like a stencil that is applied repeatedly, whose work doubles
   with each application. */
static bool recomputes_much(gm_node *node) {
  return workload_within(node, MAX_VISITS).recomputed > MAX_RECOMPUTED;
}

bool gm_has_outgrown(const gm_session *session, gm_node *node) {
  if (!gm_fits(session, node))
    return recomputes_much(node) && fits_host(node);
  const workload own = workload_of(node);
  return own.nodes > MAX_NODES || own.loads > MAX_LOADS;
}

/* A single operation that broadcasts is not hoisted.  Its operands are much
   smaller than its result, so recomputing it is faster than reading it. */
bool gm_is_worth_hoisting(const gm_session *session, gm_node *operand,
                          size_t elements) {
  if (operand->form == GM_STORED ||
      operand->elements * MANY_REPEATS > elements || !gm_fits(session, operand))
    return false;
  const workload own = workload_of(operand);
  const bool grows = gm_node_bytes(operand) > operand->largest_input;
  const double speedup = operand->device == GM_HOST ? 1 : GM_KERNEL_SPEEDUP;
  return own.operations > grows &&
         (double)elements * (double)own.cost >= HOISTING_COST * speedup;
}

/* A costly node is worth keeping.  So is a logical mask that is used often: it
   is cheap to compute, but much cheaper still to read. */
static bool is_worth_keeping(const gm_session *session, gm_node *node) {
  const workload own = workload_of(node);
  if (!gm_fits(session, node))
    return own.nodes > MAX_NODES && fits_host(node);
  return own.cost > CHEAP_COST ||
         (node->type == GM_LOGICAL && own.operations > 0 &&
          node->uses >= 4 * (double)node->elements &&
          gm_node_bytes(node) < node->largest_input);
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
    node->uses += (double)gm_min(root->elements, node->elements);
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
