/* Copies between pageable host memory and a device, at close to the link's
   speed. Each of several threads fills, or drains, one pinned piece while its
   other piece crosses the link. */

#ifndef GM_CUDA_STAGING_H
#define GM_CUDA_STAGING_H

#include "base/view.h"
#include "cuda/check.h"

/* With more copiers their pieces outgrow the host's cache: 16 are 8% slower. */
enum { GM_MAX_COPIERS = 12, GM_PIECES_IN_FLIGHT = 2 };

/* What one thread copies with. */
typedef struct {
  cudaStream_t stream;
  cudaEvent_t crossed[GM_PIECES_IN_FLIGHT];
  char *pinned;
} gm_copier;

/* It starts as zeros, and each copier is made on first use. */
typedef struct {
  gm_copier copier[GM_MAX_COPIERS];
} gm_staging;

/* Of views from gm_join_dimensions, one on the host and one on the current
   device.  Nothing is in flight when it returns. */
void gm_copy_across_link(gm_fault *fault, gm_staging *staging,
                         const gm_view *to, const gm_view *from,
                         size_t threads);

/* Of one plane, each side of which is pinned or on the device. */
bool gm_queue_copy(gm_fault *fault, const gm_view *to, const gm_view *from,
                   cudaStream_t stream);

void gm_free_staging(gm_fault *fault, gm_staging *staging);

#endif
