/* The GPU backend.  A build without CUDA gets absent.c behind this header. */

#ifndef GM_CUDA_GPU_H
#define GM_CUDA_GPU_H

#include "core/spans.h"

/* Makes card number `device`, from 1, the one in use.  This starts CUDA. */
gm_status gm_gpu_open(size_t device);

/* Whether gm_gpu_open has seen any card, usable or not. */
bool gm_gpu_seen(void);

/* The name of the open card. */
const char *gm_gpu_name(void);

/* Reduces a tile on the open card, copying there what is not resident, and
   copies the results back.  A rough source needs the indices in `out`. */
gm_status gm_gpu_reduce(gm_order order, const gm_source *source, gm_results out,
                        gm_settings settings);

/* The device memory for a tile of spans, or SIZE_MAX if no amount will do. */
size_t gm_gpu_spans_bytes(const gm_spans *tile);

/* The same trip for a tile of spans, in `bytes` that suffice for every tile. */
gm_status gm_gpu_spans(const gm_spans *tile, size_t bytes,
                       gm_settings settings);

/* Copies to the open card, and from it, packing the runs together. */
gm_status gm_gpu_send(void *device, gm_runs host, size_t threads);
gm_status gm_gpu_fetch(void *host, gm_runs device, size_t threads);

/* Memory for a resident array, on the open card.  It outlives gm_gpu_close. */
gm_status gm_gpu_allocate(void **memory, size_t bytes);
void gm_gpu_free(void *memory, size_t device);

/* Frees the memory that is kept between calls.  It never starts CUDA. */
void gm_gpu_close(void);

#endif
