#include "core/job.h"

#include <stdlib.h>

#include "core/limits.h"
#include "core/merge.h"
#include "cpu/cpu.h"
#include "cuda/gpu.h"

/* Beyond these, starting over on the host beats settling slice by slice. */
static const size_t max_unsettled_slices = 1024;
static const size_t max_unsettled_elements = (size_t)1 << 20;

static void start_over(gm_job *job, bool on_host) {
  job->on_host = on_host;
  job->tiles_done = 0;
  job->tiling = on_host ? gm_host_tiling(job->request, job->settings)
                        : gm_card_tiling(job->request, job->settings);
}

/* Under "auto" the CPU takes over.  Having no card is not a fallback. */
static gm_status leave_gpu(gm_job *job, gm_status failure) {
  if (job->settings.backend == GM_GPU)
    return failure;
  job->backend = GM_CPU;
  job->fell_back = gm_gpu_seen();
  start_over(job, true);
  return GM_OK;
}

gm_status gm_job_start(gm_job *job, const gm_request *request,
                       gm_settings settings) {
  const bool gpu = gm_wants_gpu(gm_input_bytes(&request->source), settings);
  *job = (gm_job){.request = request,
                  .settings = settings,
                  .backend = gpu ? GM_GPU : GM_CPU};
  start_over(job, !gpu);
  const gm_status status = gpu ? gm_gpu_open(settings.device) : GM_OK;
  return status == GM_OK ? GM_OK : leave_gpu(job, status);
}

static gm_status no_room(size_t bytes) {
  return gm_fail(GM_OUT_OF_MEMORY, "the host has no room for %zu bytes", bytes);
}

/* Resident operands are fetched first. */
static gm_status reduce_on_host(const gm_job *job, gm_source source,
                                gm_results out) {
  void *copies[2] = {NULL, NULL};
  gm_status status = GM_OK;
  for (size_t k = 0; k < 2 && status == GM_OK; k++) {
    gm_operand *operand = &source.operand[k];
    if (!operand->resident)
      continue;
    const gm_runs runs = gm_runs_of(source.shape, *operand);
    operand->data = copies[k] = malloc(runs.count * runs.bytes);
    operand->step = gm_dense_step(source.shape, operand->step);
    status = copies[k] ? gm_gpu_fetch(copies[k], runs, job->settings.threads)
                       : no_room(runs.count * runs.bytes);
  }
  if (status == GM_OK)
    gm_cpu_reduce(job->request->order, &source, out, job->settings.threads);
  free(copies[0]);
  free(copies[1]);
  return status;
}

static bool is_unsettled(const gm_results *found, size_t slice) {
  return gm_side(found, 0).indices[slice] == GM_UNSETTLED ||
         gm_side(found, gm_sides(found) - 1).indices[slice] == GM_UNSETTLED;
}

static gm_status settle(gm_job *job, const gm_source *source,
                        gm_results found) {
  const gm_shape shape = source->shape;
  size_t unsettled = 0;
  for (size_t k = 0; k < gm_slices(shape); k++)
    unsettled += is_unsettled(&found, k);
  if (unsettled > max_unsettled_slices ||
      unsettled * shape.length > max_unsettled_elements) {
    start_over(job, true);
    return GM_OK;
  }
  for (size_t k = 0; unsettled > 0 && k < gm_slices(shape); k++)
    if (is_unsettled(&found, k)) {
      const gm_tile slice = {.slice = k % shape.stride,
                             .page = k / shape.stride,
                             .shape = {1, shape.length, 1}};
      GM_TRY(reduce_on_host(job, gm_tile_source(source, slice),
                            gm_results_from(found, k)));
    }
  return GM_OK;
}

static gm_status reduce_on_card(gm_job *job, const gm_source *source,
                                gm_results out) {
  const gm_status status =
      gm_gpu_reduce(job->request->order, source, out, job->settings);
  if (status != GM_OK)
    return leave_gpu(job, status);
  return gm_is_rough(source) ? settle(job, source, out) : GM_OK;
}

/* The fields that need room of their own: all, unless the tile goes straight,
   and the indices in which the card marks near ties, wanted or not. */
static gm_results spare_fields(const gm_job *job, gm_tile tile) {
  const gm_request *request = job->request;
  gm_results spare = {{NULL}, {0}};
  if (!gm_goes_straight(request, tile))
    spare = request->results;
  if (!job->on_host && gm_is_rough(&request->source))
    for (size_t side = 0; side < gm_sides(&request->results); side++)
      if (!gm_side(&request->results, side).indices)
        spare.bytes[GM_INDICES + 2 * side] = sizeof(double);
  return spare;
}

gm_status gm_job_step(gm_job *job) {
  const gm_tile tile = gm_tile_at(&job->tiling, job->tiles_done++);
  const gm_source source = gm_tile_source(&job->request->source, tile);

  gm_results found = spare_fields(job, tile);
  const size_t bytes = gm_results_bytes(&found, gm_slices(tile.shape));
  void *room = malloc(bytes + 1);
  if (!room)
    return no_room(bytes);
  found = gm_results_in(room, found, gm_slices(tile.shape));
  if (gm_goes_straight(job->request, tile)) {
    const gm_results home = gm_home(job->request, tile);
    for (size_t k = 0; k < GM_FIELDS; k++)
      if (home.bytes[k]) {
        found.field[k] = home.field[k];
        found.bytes[k] = home.bytes[k];
      }
  }

  const gm_status status = job->on_host ? reduce_on_host(job, source, found)
                                        : reduce_on_card(job, &source, found);
  const bool started_over = job->tiles_done == 0;
  if (status == GM_OK && !started_over)
    gm_merge(job->request, tile, found);
  free(room);
  return status;
}
