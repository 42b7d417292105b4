/* All that the package holds on each device, and the etiquette of sharing a
   process with other CUDA code. */

#ifndef GM_CUDA_DEVICE_H
#define GM_CUDA_DEVICE_H

#include "cuda/staging.h"
#include "ops/backend.h"

enum { GM_RESULT_BUFFER_BYTES = 1 << 16 };

/* What is kept between calls, because it is slow to make. */
typedef struct {
  cudaStream_t stream; /* for kernels; null until the device is first entered */
  gm_staging staging;
  char *workspace;
  size_t workspace_bytes;
  char *result_buffer; /* pinned */
} gm_device_resources;

typedef struct {
  char name[256];
  unsigned long long generation; /* the driver's id for the device's context */
  cudaError_t fatal_error;       /* some faults last as long as the process */
  gm_device_resources kept;
} gm_device;

/* Of a device that has been entered. */
gm_device *gm_device_numbered(unsigned number);

/* The status and message for a fault on the current device, GM_OK for none.
   After a fault it waits until the device is idle. */
gm_status gm_status_of(gm_device *device, gm_fault fault);

void gm_free_workspace(gm_fault *fault, gm_device_resources *kept);

/* As in gm_backend. */
gm_status gm_enter_device(unsigned number, gm_device_state *state);
void gm_leave_device(const gm_device_state *state);
bool gm_has_devices(void);
void gm_free_on_device(unsigned number, uint64_t generation, void *memory);
void gm_close_devices(void);

#endif
