/* The GPU backend.  A build without CUDA gets absent.c behind this header. */

#ifndef GM_CUDA_GPU_H
#define GM_CUDA_GPU_H

#include "core/order.h"
#include "core/settings.h"
#include "core/shape.h"
#include "core/status.h"

/* Makes card number `device`, from 1, the one in use.  This starts CUDA. */
gm_status gm_gpu_open(size_t device);

/* Whether gm_gpu_open has seen any card, usable or not. */
bool gm_gpu_seen(void);

/* The name of the open card. */
const char *gm_gpu_name(void);

/* Copies a tile to the open card, reduces it, and copies the winners back.
   Complex data needs `out.indices`, where near ties are marked GM_UNSETTLED. */
gm_status gm_gpu_reduce(gm_order order, gm_view view, gm_winners out,
                        gm_settings settings);

/* Frees the memory that is kept between calls.  It never starts CUDA. */
void gm_gpu_close(void);

#endif
