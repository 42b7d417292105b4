/* The open card, for the rest of the GPU backend. */

#ifndef GM_CUDA_DEVICE_H
#define GM_CUDA_DEVICE_H

#include "core/status.h"
#include "cuda/check.h"

/* Device memory that is kept between calls, never more than `limit` of it.
   Null on failure. */
char *gm_device_workspace(gm_fault *fault, size_t bytes, size_t limit);

/* Pinned host memory for small results, which kernels write across the link:
   that saves a copy and its wait.  Null on failure. */
enum { GM_MAILBOX_BYTES = 1 << 16 };
void *gm_device_mailbox(gm_fault *fault);

/* The status and message for a fault, GM_OK for none.  After a fault it waits
   until the card is idle. */
gm_status gm_device_status(gm_fault fault);

#endif
