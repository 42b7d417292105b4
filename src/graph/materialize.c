#include "graph/materialize.h"

#include "graph/checks.h"
#include "graph/input.h"
#include "graph/scheduler.h"
#include "ops/accumulate.h"
#include "ops/evaluate.h"

/* Runs when `fill` exits.  If the node has not become stored, an error or
   Ctrl-C left its buffer partly filled, so the buffer is discarded. */
static void finish_filling(gm_node **node) {
  gm_unlock_buffer(&(*node)->buffer);
  if ((*node)->form != GM_STORED)
    gm_clear_buffer(&(*node)->buffer);
}

/* A fold of a stored array needs no interpreter, and has a routine that reads
   memory in a better order. */
static bool is_fold_of_stored(gm_node *node) {
  size_t offset;
  return node->form == GM_FOLD && node->operand[0]->complexity == GM_REAL &&
         gm_contiguous_source(node->operand[0], &offset);
}

static gm_status open_input(gm_session *session, gm_node *node, unsigned device,
                            gm_input *input) {
  if (!is_fold_of_stored(node))
    return gm_open_in_order(session, node, device, input);
  const gm_shape slices = {node->fold.inner, node->fold.terms,
                           node->elements / node->fold.inner};
  return gm_open_in_shape(session, node->operand[0], device, slices, false,
                          input);
}

static gm_status fill(gm_session *session, gm_node *node, const gm_input *input,
                      unsigned device, unsigned holder) {
  const bool accumulates = is_fold_of_stored(node);
  const gm_shape read = gm_shape_of(&input->view);
  gm_buffer *buffer = &node->buffer;
  buffer->type = gm_type_of(node);
  buffer->size = node->size;
  gm_lock_buffer(buffer);
  // NOLINTNEXTLINE(clang-analyzer-deadcode.DeadStores): the cleanup reads it
  __attribute__((cleanup(finish_filling), unused)) gm_node *filling = node;
  GM_TRY(gm_allocate_buffer(&session->runtime, buffer, holder));
  const gm_view column = gm_buffer_view(buffer, holder);
  const gm_view out =
      gm_packed_view(column.data, column.element_type, column.device,
                     accumulates ? gm_with_axis(read, 1) : read);
  if (accumulates) {
    const gm_accumulation kind =
        node->fold.code == GM_DO_SUM ? GM_SUM : GM_PRODUCT;
    const gm_task task = gm_accumulate_task(&kind, &input->view, &out);
    GM_TRY(gm_run(session, &task, device));
  } else if (input->expression) {
    const gm_task task =
        gm_evaluate_task(input->expression, &input->view, &out);
    GM_TRY(gm_run(session, &task, device));
  } else {
    GM_TRY(gm_copy(&session->runtime, &out, &input->view));
  }
  gm_become_stored(node);
  return GM_OK;
}

static gm_status store(gm_session *session, gm_node *node, bool on_host) {
  if (node->form == GM_STORED)
    return GM_OK;
  GM_TRY(gm_resolve_complexity(session, node));
  unsigned device;
  GM_TRY(gm_place(session, &node, 1, on_host, &device));
  GM_CLOSED_INPUT input = {0};
  GM_TRY(open_input(session, node, device, &input));
  return fill(session, node, &input, device,
              on_host || device == GM_ANY_DEVICE ? GM_HOST : device);
}

static gm_status store_if_possible(gm_session *session, gm_node *node) {
  const gm_status status = store(session, node, false);
  return status == GM_OUT_OF_MEMORY ? GM_OK : status;
}

static gm_status store_reused(gm_session *session, gm_node *node,
                              bool may_be_itself) {
  gm_node *reused = NULL;
  GM_TRY(gm_resolve_complexity(session, node));
  if (node->form != GM_STORED)
    GM_TRY(gm_find_reused(session, node, may_be_itself, &reused));
  return reused ? store_if_possible(session, reused) : GM_OK;
}

gm_status gm_schedule_reused(gm_session *session, gm_node *node) {
  return store_reused(session, node, true);
}

gm_status gm_materialize(gm_session *session, gm_node *node) {
  GM_TRY(store_reused(session, node, false));
  return store(session, node, false);
}

gm_status gm_make_contiguous(gm_session *session, gm_node *node) {
  size_t offset;
  return gm_contiguous_source(node, &offset) ? GM_OK
                                             : gm_materialize(session, node);
}

static gm_status store_on_host(gm_session *session, gm_node *node) {
  GM_TRY(store(session, node, true));
  return gm_download(&session->runtime, &node->buffer);
}

/* A loop that reads elements one by one makes a round trip to the device for
   each.  This counts the trips, and after enough of them copies the whole
   indexed array to the host. */
static gm_status count_trip(gm_session *session, const gm_node *node) {
  for (const gm_node *view = node; view->form == GM_VIEW;
       view = view->operand[0]) {
    gm_node *viewed = view->operand[0];
    if (viewed->elements > node->elements &&
        gm_should_download(session, viewed, 1)) {
      const gm_status status = store_on_host(session, viewed);
      return status == GM_OUT_OF_MEMORY ? GM_OK : status;
    }
  }
  return GM_OK;
}

gm_status gm_materialize_on_host(gm_session *session, gm_node *node) {
  GM_TRY(count_trip(session, node));
  GM_TRY(store_reused(session, node, false));
  return store_on_host(session, node);
}

gm_status gm_materialize_on_device(gm_session *session, gm_node *node) {
  GM_TRY(gm_materialize(session, node));
  GM_TRY(gm_check_buffer(&node->buffer));
  unsigned device = node->buffer.device.device;
  if (device == GM_HOST && node->elements > 0 &&
      !gm_is_small(session, (double)node->elements))
    GM_TRY(gm_default_device(session, &device));
  session->last = device == GM_HOST ? GM_CPU : GM_GPU;
  return device == GM_HOST
             ? GM_OK
             : gm_upload(&session->runtime, &node->buffer, device);
}

gm_status gm_schedule_operands(gm_session *session, gm_node *const *operands,
                               size_t count, size_t elements) {
  for (gm_node *pinned; (pinned = gm_pinned_elsewhere(operands, count));)
    GM_TRY(store(session, pinned, false));
  for (size_t k = 0; k < count; k++)
    if (gm_is_worth_hoisting(session, operands[k], elements))
      GM_TRY(store_if_possible(session, operands[k]));
  return GM_OK;
}

/* The node may be too long only because of a part that a loop reuses. */
gm_status gm_schedule_new(gm_session *session, gm_node *node) {
  gm_collect(session);
  if (!gm_has_outgrown(session, node))
    return GM_OK;
  GM_TRY(store_reused(session, node, false));
  return gm_has_outgrown(session, node) ? store_if_possible(session, node)
                                        : GM_OK;
}

/* Takes a list that holds references, because storing one node can free others.
   A node that only the list still holds is skipped. */
static gm_status store_all(gm_session *session, const gm_node_list *chosen) {
  for (size_t k = 0; k < chosen->count; k++) {
    gm_node *node = chosen->node[k];
    if (node->form != GM_STORED && node->references > 1)
      GM_TRY(store(session, node, gm_has_host_copy(node->operand[0])));
  }
  return GM_OK;
}

gm_status gm_detach_subviews(gm_session *session, gm_node *node) {
  GM_FREED_LIST chosen = {0};
  size_t left = gm_is_held_by_subviews(node, 1) ? node->subviews : 0;
  for (gm_node *lazy = gm_newest_lazy(); left > 0;
       lazy = LIST_NEXT(lazy, among_lazy))
    if (lazy->operand[0] == node) {
      left--;
      GM_TRY(gm_append(&chosen, lazy));
    }
  return store_all(session, &chosen);
}

/* Failures are ignored.  The nodes belong to other variables, and the error
   will be raised when one of those is read. */
void gm_collect(gm_session *session) {
  if (!gm_is_due_for_collection())
    return;
  GM_FREED_LIST chosen = {0};
  for (gm_node *lazy = gm_newest_lazy(); lazy;
       lazy = LIST_NEXT(lazy, among_lazy))
    if (gm_saves_memory(session, lazy) && gm_append(&chosen, lazy) != GM_OK)
      break;
  store_all(session, &chosen);
}
