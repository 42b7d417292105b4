#include "core/job.h"

#include "core/merge.h"
#include "cpu/cpu.h"
#include "cuda/gpu.h"

#define MIB ((size_t)1 << 20)

/* From here the card, the copy included, is twice as fast as the builtin on
   doubles, and more on other classes: see doc/performance.md. */
static const double auto_threshold = 4 * MIB;

/* A thread gets through this much input in about 100 ms at worst.  For complex
   data the worst is a near tie at every element. */
static const size_t real_bytes_per_thread = 64 * MIB;
static const size_t complex_bytes_per_thread = 8 * MIB;
static const size_t max_tile_bytes = 512 * MIB;
static const size_t max_winner_bytes = 32 * MIB;

/* Rows this long copy about as fast as one block, yet leave little to merge. */
static const size_t run_elements = 16384;

/* The input gets half of the "memory" setting and the winners a quarter, which
   leaves room for the kernels' work space.  The CPU takes the same tiles, so it
   can carry on from any step. */
static gm_tile_limits tile_limits(gm_kind kind, gm_settings settings) {
  const size_t bytes = gm_element_bytes(kind);
  const size_t per_thread =
      gm_is_complex(kind) ? complex_bytes_per_thread : real_bytes_per_thread;
  const size_t input = gm_least(gm_least(settings.memory / 2, max_tile_bytes),
                                settings.threads * per_thread);
  const size_t winners = gm_least(settings.memory / 4, max_winner_bytes);
  return (gm_tile_limits){input / bytes, winners / (bytes + sizeof(double)),
                          run_elements};
}

static bool wants_gpu(const gm_request *request, gm_settings settings) {
  const size_t bytes = gm_elements(request->layout.shape) *
                       gm_element_bytes(request->order.kind);
  const double threshold = settings.threshold == GM_AUTO_THRESHOLD
                               ? auto_threshold
                               : settings.threshold;
  return settings.backend == GM_GPU ||
         (settings.backend == GM_AUTO && (double)bytes >= threshold);
}

/* Under "auto" the CPU takes over.  Having no card is normal, not a fallback.
 */
static gm_status leave_gpu(gm_job *job, gm_status failure) {
  if (job->settings.backend == GM_GPU)
    return failure;
  job->backend = GM_CPU;
  job->fell_back = gm_gpu_seen();
  return GM_OK;
}

gm_status gm_job_start(gm_job *job, const gm_request *request,
                       gm_settings settings) {
  *job = (gm_job){
      .request = request,
      .settings = settings,
      .backend = wants_gpu(request, settings) ? GM_GPU : GM_CPU,
      .tiling = gm_tiling_of(request->layout.shape,
                             tile_limits(request->order.kind, settings)),
  };
  job->tiles = gm_tile_count(&job->tiling);
  const gm_status status =
      job->backend == GM_GPU ? gm_gpu_open(settings.device) : GM_OK;
  return status == GM_OK ? GM_OK : leave_gpu(job, status);
}

/* The card marks complex near ties in the indices, wanted or not. */
static bool marks_near_ties(const gm_job *job) {
  return job->backend == GM_GPU && gm_is_complex(job->request->order.kind);
}

size_t gm_job_scratch_bytes(const gm_job *job) {
  const bool merges = job->tiling.tile.length < job->tiling.whole.length ||
                      gm_pages_compete(&job->request->layout);
  if (!merges && !marks_near_ties(job))
    return 0;
  return gm_slices(job->tiling.tile) *
         (sizeof(double) + gm_element_bytes(job->request->order.kind));
}

gm_status gm_job_step(gm_job *job, void *scratch) {
  const gm_request *request = job->request;
  const gm_order order = request->order;
  const gm_shape whole = job->tiling.whole;
  const gm_tile tile = gm_tile_at(&job->tiling, job->tiles_done++);
  const gm_view view =
      gm_tile_view((gm_view){request->data, whole, whole.stride}, tile,
                   gm_element_bytes(order.kind));

  double *spare_indices = scratch;
  const gm_winners spare = {scratch ? spare_indices + gm_slices(tile.shape)
                                    : NULL,
                            request->result.indices ? spare_indices : NULL};
  gm_winners winners = gm_destination(request, tile, spare);
  if (marks_near_ties(job) && !winners.indices)
    winners.indices = spare_indices;

  if (job->backend == GM_GPU) {
    const gm_status status = gm_gpu_reduce(order, view, winners, job->settings);
    if (status != GM_OK)
      GM_TRY(leave_gpu(job, status));
  }
  if (job->backend == GM_CPU)
    gm_cpu_reduce(order, view, winners, job->settings.threads);
  else if (marks_near_ties(job))
    gm_cpu_settle(order, view, winners, job->settings.threads);

  gm_merge(request, tile, winners);
  return GM_OK;
}
