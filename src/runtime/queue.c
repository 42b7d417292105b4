#include "runtime/queue.h"

#include "base/system.h"

typedef struct {
  unsigned device; /* GM_HOST if the queue is empty */
  size_t cost;
  double since;     /* when the first launch was queued */
  size_t costliest; /* the cost of the costliest launch */
  gm_pace *pace;    /* of that launch */
} queue;

static queue queued;

static queue take_queue(void) {
  const queue taken = queued;
  queued = (queue){.device = GM_HOST};
  return taken;
}

/* The device has worked for at least as long as the host waits, and at most
   since the work was queued. */
static gm_status wait_for(const gm_backend *gpu, queue work) {
  const double start = gm_seconds();
  GM_TRY(gpu->wait(work.device));
  const double end = gm_seconds();
  gm_note_time(work.pace, work.cost, end - start, end - work.since);
  return GM_OK;
}

gm_status gm_wait_for_entered(const gm_backend *gpu) {
  return wait_for(gpu, take_queue());
}

gm_status gm_wait_for_queue(const gm_backend *gpu) {
  const queue work = take_queue();
  if (work.device == GM_HOST || gm_is_forked_child())
    return GM_OK;
  gm_device_state state;
  GM_TRY(gpu->enter(work.device, &state));
  const gm_status status = wait_for(gpu, work);
  gpu->leave(&state);
  return status;
}

gm_status gm_wait_if_busy(const gm_backend *gpu, const gm_plan *plan) {
  const bool is_busy =
      plan->device != queued.device || queued.cost >= plan->max_cost / 2;
  return plan->device != GM_HOST && is_busy ? gm_wait_for_queue(gpu) : GM_OK;
}

gm_status gm_join_queue(const gm_backend *gpu, const gm_plan *plan,
                        gm_pace *pace, size_t cost) {
  if (plan->device == GM_HOST)
    return GM_OK;
  GM_TRY(gm_wait_if_busy(gpu, plan));
  if (queued.device == GM_HOST)
    queued.since = gm_seconds();
  if (cost >= queued.costliest) {
    queued.costliest = cost;
    queued.pace = pace;
  }
  queued.device = plan->device;
  queued.cost += gm_min(cost, plan->max_cost);
  return GM_OK;
}
