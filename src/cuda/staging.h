/* Copies between pageable host memory and a device, at close to the speed of
   the PCIe link.  A copy is cut into pieces, which several threads stage
   through pinned memory.  Each thread has two pinned buffers, so that it can
   fill one while the other is being transferred. */

#ifndef GM_CUDA_STAGING_H
#define GM_CUDA_STAGING_H

#include "base/view.h"
#include "cuda/check.h"

/* With more copying threads, their buffers outgrow the host's cache: 16 threads
   are 8% slower. */
enum { GM_MAX_COPIERS = 12, GM_PIECES_IN_FLIGHT = 2 };

/* The stream, events and pinned buffers of one copying thread. */
typedef struct {
  cudaStream_t stream;
  cudaEvent_t transferred[GM_PIECES_IN_FLIGHT];
  char *pinned;
} gm_copier;

/* Must be zeroed at first.  Each copier is set up on first use. */
typedef struct {
  gm_copier copier[GM_MAX_COPIERS];
} gm_staging;

/* Copies between views from gm_join_dimensions, one on the host and one on the
   current device.  The copy is complete when the function returns. */
void gm_copy_across_link(gm_fault *fault, gm_staging *staging,
                         const gm_view *to, const gm_view *from,
                         size_t threads);

/* Queues the copy of one plane (see base/view.h).  CUDA stages pageable
   memory itself, which is slow for a large copy. */
bool gm_queue_copy(gm_fault *fault, const gm_view *to, const gm_view *from,
                   cudaStream_t stream);

void gm_free_staging(gm_fault *fault, gm_staging *staging);

#endif
