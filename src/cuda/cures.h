/* What a user can do about a CUDA error.  The text ends the warning that comes
   with a fallback to the CPU, or the error under the "gpu" backend. */

#ifndef GM_CUDA_CURES_H
#define GM_CUDA_CURES_H

#include <cuda_runtime_api.h>

#include "base/status.h"

/* For an error in starting the driver or a device. */
const char *gm_cure_for_start(cudaError_t error);

/* Fails with the reason why the driver, or this build, is of no use. */
gm_status gm_refuse_old_driver(int driver_version);
gm_status gm_refuse_device(const struct cudaDeviceProp *device,
                           cudaError_t error);

#endif
