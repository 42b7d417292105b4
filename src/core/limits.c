#include "core/limits.h"

#define MIB ((size_t)1 << 20)

/* From here the card, the copy included, is twice as fast as the builtin on
   doubles, and more on other classes: see doc/performance.md. */
static const double auto_threshold = 4 * MIB;

/* For complex data the worst case is a near tie at every element. */
static const size_t real_bytes_per_thread = 64 * MIB;
static const size_t complex_bytes_per_thread = 8 * MIB;
static const size_t max_copy_bytes = 512 * MIB;
static const size_t max_fetch_bytes = 16 * MIB;
static const size_t max_launch_bytes = 2048 * MIB;
static const size_t max_result_bytes = 32 * MIB;

/* Rows this long copy about as fast as one block, yet leave little to merge. */
static const size_t run_elements = 16384;

/* Of the wider operand. */
static size_t element_bytes(const gm_source *source) {
  return gm_most(
      gm_element_bytes(source->operand[0].kind),
      gm_element_bytes(source->operand[gm_operands(source) - 1].kind));
}

double gm_input_bytes(const gm_source *source) {
  return (double)gm_elements(source->shape) * (double)element_bytes(source);
}

bool gm_wants_gpu(double input_bytes, gm_settings settings) {
  const double threshold = settings.threshold == GM_AUTO_THRESHOLD
                               ? auto_threshold
                               : settings.threshold;
  return settings.backend == GM_GPU ||
         (settings.backend == GM_AUTO && input_bytes >= threshold);
}

size_t gm_copy_step_bytes(gm_settings settings) {
  return gm_least(max_copy_bytes, settings.threads * real_bytes_per_thread);
}

/* Copies of the operands get half of the "memory" setting, and the results and
   the kernels' work space a quarter each. */
static gm_tiling tiling_for(const gm_request *request, gm_settings settings,
                            size_t tile_bytes) {
  const gm_source *source = &request->source;
  const size_t slice_bytes =
      gm_sides(&request->results) * (element_bytes(source) + sizeof(double)) +
      request->results.bytes[GM_TOTALS];
  return gm_tiling_of(
      source->shape,
      (gm_tile_limits){tile_bytes / element_bytes(source),
                       gm_least(settings.memory / 4, max_result_bytes) /
                           slice_bytes,
                       run_elements});
}

gm_tiling gm_host_tiling(const gm_request *request, gm_settings settings) {
  const gm_source *source = &request->source;
  size_t bytes = gm_least(settings.memory / 2, gm_copy_step_bytes(settings));
  if (gm_has_complex(source))
    bytes = gm_least(bytes, settings.threads * complex_bytes_per_thread);
  if (gm_has_resident(source))
    bytes = gm_least(bytes, max_fetch_bytes);
  return tiling_for(request, settings, bytes);
}

static size_t copied_bytes(const gm_source *source, gm_shape tile) {
  size_t bytes = 0;
  for (size_t k = 0; k < gm_operands(source); k++) {
    const gm_runs runs = gm_runs_of(tile, source->operand[k]);
    if (!source->operand[k].resident || runs.count > 1)
      bytes += runs.count * runs.bytes;
  }
  return bytes;
}

/* Tiles can be larger if the operands are resident, or small and broadcast. */
gm_tiling gm_card_tiling(const gm_request *request, gm_settings settings) {
  const size_t room =
      gm_least(settings.memory / 2, gm_copy_step_bytes(settings));
  for (size_t bytes = gm_least(settings.memory, max_launch_bytes);;
       bytes /= 2) {
    const gm_tiling tiling = tiling_for(request, settings, bytes);
    if (copied_bytes(&request->source, tiling.tile) <= room)
      return tiling;
  }
}
