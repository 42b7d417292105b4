/* Copies between pageable host memory and the card, at close to the link's
   speed.  Each of several threads fills, or drains, one pinned piece while its
   other piece crosses the link.  Nothing is in flight when a call returns. */

#ifndef GM_CUDA_STAGING_H
#define GM_CUDA_STAGING_H

#include "core/source.h"
#include "cuda/check.h"

/* Packs the runs together at `device`. */
bool gm_upload(gm_fault *fault, void *device, gm_runs host, size_t threads);

/* Takes the `bytes` that start at `first`, from wherever they now lie. */
typedef void gm_drain(void *host, size_t first, const void *piece,
                      size_t bytes);

/* The drain that just copies. */
gm_drain gm_copy_piece;

/* The drain whose `host` points to the gm_runs that it fills. */
gm_drain gm_spread_piece;

bool gm_download(gm_fault *fault, void *host, const void *device, size_t bytes,
                 gm_drain *drain, size_t threads);

void gm_staging_free(gm_fault *fault);

#endif
