#include "cuda/cures.h"

/* Compute capabilities, times 10.  m4/cuda.m4 has the first too. */
enum { OLDEST_SUPPORTED = 61, OLDEST_IN_CUDA_13 = 75 };

const char *gm_cure_for_start(cudaError_t error) {
  switch (error) {
  case cudaErrorSystemDriverMismatch:
    return "the driver and its library differ, as they do after an update; "
           "reboot";
  case cudaErrorCompatNotSupportedOnDevice:
    return "reboot if the driver was updated, or else take CUDA's compat "
           "folder off the library path";
  case cudaErrorStubLibrary:
    return "take CUDA's stubs folder off LD_LIBRARY_PATH, and restart Octave";
  case cudaErrorSystemNotReady:
    return "start the nvidia-fabricmanager service, and restart Octave";
  case cudaErrorDevicesUnavailable:
    return "another process has the card to itself; wait for it to end, or "
           "choose another \"device\"";
  case cudaErrorMemoryAllocation:
    return "free some of the card's memory, or raise 'ulimit -v'";
  case cudaErrorUnknown:
    return "this is usual after suspend; close Octave and run 'sudo rmmod "
           "nvidia_uvm; sudo modprobe nvidia_uvm', or reboot";
  default:
    return "check that nvidia-smi shows the card, and restart Octave or reboot";
  }
}

gm_status gm_refuse_old_driver(int driver_version) {
  return gm_fail(
      GM_NO_DEVICE,
      "the NVIDIA driver supports CUDA %d.%d, but the package was built with "
      "CUDA %d.%d; update the driver, or install again with an older toolkit",
      driver_version / 1000, driver_version % 1000 / 10, CUDART_VERSION / 1000,
      CUDART_VERSION % 1000 / 10);
}

gm_status gm_refuse_device(const struct cudaDeviceProp *device,
                           cudaError_t error) {
  const int capability = 10 * device->major + device->minor;
  if (capability < OLDEST_SUPPORTED)
    return gm_fail(GM_NO_DEVICE,
                   "the %s is too old: it has compute capability %d.%d, and "
                   "the package needs 6.1, as in the GTX 10 series; set "
                   "\"backend\" to \"cpu\"",
                   device->name, device->major, device->minor);
  return gm_fail(GM_NO_DEVICE,
                 "this build cannot run on the %s (%s); install again with "
                 "%sCUDA_ARCH=%d",
                 device->name, cudaGetErrorString(error),
                 capability < OLDEST_IN_CUDA_13 ? "CUDA 12 and " : "",
                 capability);
}
