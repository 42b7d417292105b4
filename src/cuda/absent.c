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

gm_status gm_gpu_reduce(gm_order order, gm_view view, gm_winners out,
                        gm_settings settings) {
  (void)order, (void)view, (void)out;
  return gm_gpu_open(settings.device);
}

void gm_gpu_close(void) {}
