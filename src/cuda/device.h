/* Starting CUDA, and the resources that the package keeps on each device.
   Other CUDA code may share the process, so this module restores the thread's
   context after each use and detects when a device has been reset. */

#ifndef GM_CUDA_DEVICE_H
#define GM_CUDA_DEVICE_H

#include "cuda/staging.h"
#include "ops/backend.h"

enum { GM_RESULT_BUFFER_BYTES = 1 << 19 };

/* Resources that are kept between calls, because they are slow to create. */
typedef struct {
  cudaStream_t stream; /* for kernels; null until the device is first entered */
  gm_staging staging;
  char *workspace;
  size_t workspace_bytes;
  char *result_buffer; /* pinned */
  void *cublas;        /* its handle; null until the first product */
} gm_device_resources;

typedef struct {
  char name[256];
  void *context;                 /* null until the device is first entered */
  unsigned long long generation; /* the driver's id for the device's context */
  cudaError_t fatal_error;       /* some faults last as long as the process */
  gm_device_attributes attributes;
  size_t unchecked_bytes; /* allocated since the free memory was last read */
  gm_device_resources kept;
} gm_device;

/* The device must have been entered with gm_enter_device. */
gm_device *gm_device_numbered(unsigned number);

/* Converts a fault on the current device to a status and a message, or returns
   GM_OK if there is none.  After a fault it waits until the device is idle. */
gm_status gm_status_of(gm_device *device, gm_fault fault);

void gm_free_workspace(gm_fault *fault, gm_device_resources *kept);

/* These implement the matching members of gm_backend. */
gm_status gm_enter_device(unsigned number, gm_device_state *state);
void gm_leave_device(const gm_device_state *state);
bool gm_has_devices(void);
gm_status gm_describe_device(unsigned number,
                             gm_device_description *description);
void gm_free_on_device(unsigned number, uint64_t generation, void *memory);
void gm_close_devices(void);

#endif
