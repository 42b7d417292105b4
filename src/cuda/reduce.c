#include "kernels/reduce/reduce.h"

#include "cuda/card.h"
#include "cuda/routines.h"
#include "ops/reduce.h"

static bool is_in_workspace(const gm_view *view) {
  const gm_equipment *kept = &gm_card_numbered(view->card)->kept;
  return (uintptr_t)view->data - (uintptr_t)kept->workspace <
         kept->workspace_bytes;
}

static cudaError_t queue(const gm_tile *tile, gm_arena *workspace,
                         cudaStream_t stream) {
  const gm_view *in = &tile->in[0];
  /* A resident input may be part of an array that must not be written. */
  if (!gm_only_counts(workspace) && !tile->program && is_in_workspace(in)) {
    const cudaError_t error = gm_kernels_clear_overhang(
        (char *)in->data + gm_stored_bytes(in), stream);
    if (error != cudaSuccess)
      return error;
  }
  return gm_kernels_reduce(gm_rough_order(tile->task), in, tile->program,
                           gm_results_of(tile->out), workspace, stream);
}

const gm_cuda_routine gm_cuda_reduce = {queue, .needs_packed_inputs = true};
