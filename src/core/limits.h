/* The decisions about a request that rest on measurement: where it runs, and in
   what tiles.  A tile takes at most about 100 ms, so that Ctrl-C is heeded. */

#ifndef GM_CORE_LIMITS_H
#define GM_CORE_LIMITS_H

#include "core/request.h"
#include "core/settings.h"
#include "core/tiling.h"

double gm_input_bytes(const gm_source *source);
bool gm_wants_gpu(double input_bytes, gm_settings settings);

gm_tiling gm_host_tiling(const gm_request *request, gm_settings settings);
gm_tiling gm_card_tiling(const gm_request *request, gm_settings settings);

/* The most to copy to or from the card in one step. */
size_t gm_copy_step_bytes(gm_settings settings);

#endif
