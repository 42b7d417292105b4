/* The GPU backend of a build without the CUDA Toolkit.  No device can be
   entered, so nothing else is ever asked of it. */

#include "cuda/gpu.h"

static gm_status enter(unsigned device, gm_device_state *state) {
  (void)device, (void)state;
  return gm_fail(GM_NO_DEVICE,
                 "the package was built without the CUDA Toolkit");
}

static bool has_devices(void) {
  return false;
}

static void close_devices(void) {}

const gm_backend gm_gpu_backend = {
    .enter = enter, .has_devices = has_devices, .close = close_devices};
