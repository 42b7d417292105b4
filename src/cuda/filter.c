#include "kernels/filter/filter.h"

#include "cuda/routines.h"

typedef struct {
  cudaStream_t stream;
  cudaError_t error;
} stage_queue;

static void queue_stage(gm_stage stage, gm_arena *workspace, void *context) {
  stage_queue *stages = context;
  if (stages->error == cudaSuccess)
    stages->error = gm_kernels_filter(stage, workspace, stages->stream);
}

static cudaError_t queue(const gm_tile *tile, gm_arena *workspace,
                         cudaStream_t stream) {
  stage_queue stages = {stream, cudaSuccess};
  gm_run_stages(tile, workspace, queue_stage, &stages);
  return stages.error;
}

const gm_cuda_routine gm_cuda_filter = {queue, .needs_packed_inputs = true};
