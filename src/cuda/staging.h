/* Copies between pageable host memory and the card, at close to the link's
   speed.  Each of several threads fills, or drains, one pinned piece while its
   other piece crosses the link.  Nothing is in flight when a call returns. */

#ifndef GM_CUDA_STAGING_H
#define GM_CUDA_STAGING_H

#include <stddef.h>

#include "cuda/check.h"

/* Host memory as `count` runs of `bytes`, which start `pitch` bytes apart. */
typedef struct {
  const void *data;
  size_t count, bytes, pitch;
} gm_runs;

/* Packs the runs together at `device`. */
bool gm_upload(gm_fault *fault, void *device, gm_runs host, size_t threads);

bool gm_download(gm_fault *fault, void *host, const void *device, size_t bytes,
                 size_t threads);

void gm_staging_free(gm_fault *fault);

#endif
