/* Each function is one visit to a card, and waits for what it queues.  The
   kernels are some fifty times as fast as the link, so nothing is gained by
   overlapping them with the copies. */

#include "base/system.h"
#include "cuda/card.h"
#include "cuda/gpu.h"
#include "cuda/routines.h"
#include "kernels/reduce/reduce.h"

#define ENTRY(name) [GM_ROUTINE_##name] = &gm_cuda_##name,
static const gm_cuda_routine *const routines[] = {GM_FOR_EACH_SEARCH(ENTRY)};

static bool needs_packed(gm_routine_number routine, bool outputs) {
  return outputs || routines[routine]->needs_packed_inputs;
}

static cudaError_t queue_kernels(const gm_tile *tile, gm_arena *workspace,
                                 cudaStream_t stream) {
  return routines[tile->task->operation->routine]->queue(tile, workspace,
                                                         stream);
}

static size_t workspace_bytes(const gm_tile *tile) {
  gm_arena counted = {0};
  return queue_kernels(tile, &counted, NULL) == cudaSuccess ? counted.used
                                                            : SIZE_MAX;
}

static gm_status run(const gm_tile *tile, void *memory) {
  gm_arena workspace = {memory, 0, tile->plan->card};
  gm_visit visit;
  if (gm_enter(&visit, workspace.card) &&
      GM_CUDA(&visit.fault, queue_kernels, tile, &workspace,
              visit.card->kept.stream))
    GM_CUDA(&visit.fault, cudaStreamSynchronize, visit.card->kept.stream);
  return gm_leave(&visit);
}

static void provide(gm_visit *visit, size_t bytes, size_t limit) {
  gm_equipment *kept = &visit->card->kept;
  if (kept->workspace_bytes < bytes || kept->workspace_bytes > limit) {
    gm_free_workspace(visit);
    if (!GM_CUDA(&visit->fault, cudaMalloc, (void **)&kept->workspace, bytes))
      return;
    kept->workspace_bytes = bytes;
  }
  if (!kept->mailbox)
    GM_CUDA(&visit->fault, cudaMallocHost, (void **)&kept->mailbox,
            GM_MAILBOX_BYTES);
}

static gm_status borrow(unsigned card, size_t bytes, size_t limit,
                        gm_workspace *workspace) {
  gm_visit visit;
  if (gm_enter(&visit, card))
    provide(&visit, bytes, limit);
  const gm_equipment *kept = &visit.card->kept;
  *workspace = (gm_workspace){kept->workspace, kept->mailbox, GM_MAILBOX_BYTES};
  return gm_leave(&visit);
}

static void give_back(gm_workspace workspace) {
  (void)workspace;
}

static void copy_within_card(gm_visit *visit, const gm_view *to,
                             const gm_view *from) {
  cudaStream_t stream = visit->card->kept.stream;
  for (size_t number = 0; number < gm_sheet_count(to); number++) {
    const gm_view sheets[] = {gm_sheet(to, number), gm_sheet(from, number)};
    if (!gm_queue_copy(&visit->fault, &sheets[0], &sheets[1], stream))
      return;
  }
  GM_CUDA(&visit->fault, cudaStreamSynchronize, stream);
}

static gm_status copy(const gm_view *to, const gm_view *from, size_t threads) {
  gm_visit visit;
  if (!gm_enter(&visit, to->card != GM_HOST ? to->card : from->card))
    return gm_leave(&visit);
  if (to->card == from->card)
    copy_within_card(&visit, to, from);
  else
    gm_copy_across_link(&visit.fault, &visit.card->kept.staging, to, from,
                        threads);
  return gm_leave(&visit);
}

static gm_status open_card(unsigned number, gm_card_state *state) {
  const gm_card *card = NULL;
  GM_TRY(gm_open_card(number, &card));
  *state = (gm_card_state){card->name, card->generation};
  return GM_OK;
}

/* If the card is full, the workspace makes way. */
static bool find_memory(gm_visit *visit, size_t bytes, void **memory) {
  if (GM_CUDA(&visit->fault, cudaMalloc, memory, bytes))
    return true;
  if (visit->fault.error != cudaErrorMemoryAllocation)
    return false;
  visit->fault = (gm_fault){0};
  gm_free_workspace(visit);
  return GM_CUDA(&visit->fault, cudaMalloc, memory, bytes);
}

static void release(unsigned card, uint64_t generation, void *memory) {
  if (gm_is_forked_child())
    return;
  gm_visit visit;
  gm_enter(&visit, card);
  if (generation == visit.card->generation)
    GM_CUDA(&visit.fault, cudaFree, memory);
  gm_leave(&visit);
}

static gm_status allocate(unsigned card, size_t bytes, void **memory) {
  gm_visit visit;
  gm_fault *fault = &visit.fault;
  const bool found =
      gm_enter(&visit, card) && find_memory(&visit, gm_padded(bytes), memory);
  if (found)
    GM_CUDA(fault, gm_kernels_clear_overhang, (char *)*memory + bytes,
            visit.card->kept.stream);
  size_t available = 0;
  size_t total = 0;
  const bool is_full = !found && fault->error == cudaErrorMemoryAllocation &&
                       GM_CUDA(fault, cudaMemGetInfo, &available, &total);
  const gm_status status = gm_leave(&visit);
  if (found && status != GM_OK)
    GM_CUDA(fault, cudaFree, *memory);
  return is_full
             ? gm_fail(GM_OUT_OF_MEMORY,
                       "the array needs %zu bytes, and the card has %zu free",
                       bytes, available)
             : status;
}

const gm_backend gm_gpu_backend = {.ranks_roughly = true,
                                   .needs_packed = needs_packed,
                                   .workspace_bytes = workspace_bytes,
                                   .borrow = borrow,
                                   .give_back = give_back,
                                   .run = run,
                                   .copy = copy,
                                   .open = open_card,
                                   .has_cards = gm_has_cards,
                                   .allocate = allocate,
                                   .release = release,
                                   .close = gm_close_cards};
