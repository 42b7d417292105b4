#include "cuda/routines.h"

#include "cuda/blas.h"
#include "cuda/device.h"
#include "kernels/accumulate/accumulate.h"
#include "kernels/evaluate/evaluate.h"
#include "kernels/filter/filter.h"
#include "kernels/groups/groups.h"
#include "kernels/pairs/pairs.h"
#include "kernels/ranges/ranges.h"
#include "kernels/reduce/reduce.h"
#include "kernels/scan/scan.h"
#include "kernels/scatter/scatter.h"
#include "kernels/table/table.h"
#include "kernels/top_k/top_k.h"
#include "ops/evaluate.h"
#include "ops/ranges/ranges.h"
#include "ops/reduce/reduce.h"
#include "ops/scan/scan.h"

/* Most searches have a struct that describes one tile to either backend. */
#define DEFINE_QUEUE(name)                                                     \
  static cudaError_t queue_##name(const gm_tile *tile, gm_arena *workspace,    \
                                  cudaStream_t stream) {                       \
    const gm_##name search = gm_##name##_of(tile);                             \
    return gm_kernels_##name(&search, workspace, stream);                      \
  }
DEFINE_QUEUE(scan)
DEFINE_QUEUE(table)
DEFINE_QUEUE(top_k)
DEFINE_QUEUE(nearest)
DEFINE_QUEUE(product)
DEFINE_QUEUE(accumulate)
DEFINE_QUEUE(scatter)

static cudaError_t queue_matmul(const gm_tile *tile, gm_arena *workspace,
                                cudaStream_t stream) {
  if (gm_only_measures(workspace))
    return cudaSuccess;
  const gm_matmul matmul = gm_matmul_of(tile);
  return gm_queue_matmul(
      &matmul, &gm_device_numbered(tile->plan->device)->kept.cublas, stream);
}

static cudaError_t queue_groups(const gm_tile *tile, gm_arena *workspace,
                                cudaStream_t stream) {
  const gm_groups groups = gm_groups_of(tile, workspace);
  return gm_kernels_groups(&groups, workspace, stream);
}

static cudaError_t queue_ranges(const gm_tile *tile, gm_arena *workspace,
                                cudaStream_t stream) {
  const gm_tree tree = gm_tree_of(tile, workspace);
  return gm_kernels_ranges(&tree, gm_needs_new_tree(tile), gm_queries_of(tile),
                           &tile->out[0], workspace, stream);
}

static cudaError_t queue_evaluate(const gm_tile *tile, gm_arena *workspace,
                                  cudaStream_t stream) {
  return gm_kernels_evaluate(tile->program, gm_lazy_box(&tile->in[0]),
                             tile->out[0].data, workspace, stream);
}

static bool is_in_workspace(const gm_view *view) {
  const gm_device_resources *kept = &gm_device_numbered(view->device)->kept;
  return (uintptr_t)view->data - (uintptr_t)kept->workspace <
         kept->workspace_bytes;
}

static cudaError_t queue_reduce(const gm_tile *tile, gm_arena *workspace,
                                cudaStream_t stream) {
  const gm_view *in = &tile->in[0];
  /* The kernels' 16-byte loads may read past the end of the input, so those
     bytes are cleared for compute-sanitizer.  This is safe only for a copy in
     the workspace: any other input may be followed by more of the user's
     array. */
  if (!gm_only_measures(workspace) && !tile->program && is_in_workspace(in)) {
    const cudaError_t error = gm_kernels_clear_overhang(
        (char *)in->data + gm_stored_bytes(in), stream);
    if (error != cudaSuccess)
      return error;
  }
  return gm_kernels_reduce(gm_approximate_order(tile->task), in, tile->program,
                           gm_results_of(tile->out), workspace, stream);
}

typedef struct {
  cudaStream_t stream;
  cudaError_t error;
} stage_queue;

static void queue_stage(gm_stage stage, gm_arena *workspace, void *context) {
  stage_queue *stages = context;
  if (stages->error == cudaSuccess)
    stages->error = gm_kernels_filter(stage, workspace, stages->stream);
}

static cudaError_t queue_filter(const gm_tile *tile, gm_arena *workspace,
                                cudaStream_t stream) {
  stage_queue stages = {stream, cudaSuccess};
  gm_run_stages(tile, gm_kernels_fuse(tile->task), workspace, queue_stage,
                &stages);
  return stages.error;
}

const gm_cuda_routine gm_cuda_routines[GM_ROUTINES] = {
    [GM_ROUTINE_reduce] = {queue_reduce, .needs_packed_inputs = true},
    [GM_ROUTINE_scan] = {queue_scan, .needs_packed_inputs = false},
    [GM_ROUTINE_ranges] = {queue_ranges, .needs_packed_inputs = false},
    [GM_ROUTINE_table] = {queue_table, .needs_packed_inputs = false},
    [GM_ROUTINE_top_k] = {queue_top_k, .needs_packed_inputs = false},
    [GM_ROUTINE_nearest] = {queue_nearest, .needs_packed_inputs = false},
    [GM_ROUTINE_product] = {queue_product, .needs_packed_inputs = false},
    [GM_ROUTINE_groups] = {queue_groups, .needs_packed_inputs = true},
    [GM_ROUTINE_filter] = {queue_filter, .needs_packed_inputs = true},
    [GM_ROUTINE_evaluate] = {queue_evaluate, .needs_packed_inputs = false},
    [GM_ROUTINE_accumulate] = {queue_accumulate, .needs_packed_inputs = true},
    [GM_ROUTINE_scatter] = {queue_scatter, .needs_packed_inputs = false},
    [GM_ROUTINE_matmul] = {queue_matmul, .needs_packed_inputs = false},
};
