/* The GPU backend of a build without the CUDA Toolkit. */

#include "cuda/gpu.h"

gm_status gm_gpu_open(size_t device) {
  (void)device;
  return gm_fail(GM_NO_DEVICE,
                 "the package was built without the CUDA Toolkit");
}

bool gm_gpu_seen(void) {
  return false;
}

const char *gm_gpu_name(void) {
  return "";
}

gm_status gm_gpu_reduce(gm_order order, const gm_source *source, gm_results out,
                        gm_settings settings) {
  (void)order, (void)source, (void)out;
  return gm_gpu_open(settings.device);
}

size_t gm_gpu_spans_bytes(const gm_spans *tile) {
  (void)tile;
  return SIZE_MAX;
}

gm_status gm_gpu_spans(const gm_spans *tile, size_t bytes,
                       gm_settings settings) {
  (void)tile, (void)bytes;
  return gm_gpu_open(settings.device);
}

gm_status gm_gpu_send(void *device, gm_runs host, size_t threads) {
  (void)device, (void)host, (void)threads;
  return gm_gpu_open(0);
}

gm_status gm_gpu_fetch(void *host, gm_runs device, size_t threads) {
  return gm_gpu_send(host, device, threads);
}

gm_status gm_gpu_allocate(void **memory, size_t bytes) {
  (void)memory, (void)bytes;
  return gm_gpu_open(0);
}

void gm_gpu_free(void *memory, size_t device) {
  (void)memory, (void)device;
}

void gm_gpu_close(void) {}
