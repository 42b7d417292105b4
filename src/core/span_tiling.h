/* Cutting a request for spans into tiles. */

#ifndef GM_CORE_SPAN_TILING_H
#define GM_CORE_SPAN_TILING_H

#include "core/spans.h"
#include "core/tiling.h"

typedef struct {
  gm_tiling tiling;
  size_t card_bytes; /* that suffice for every tile; 0 under GM_CPU */
} gm_span_tiling;

/* The largest tiles that take about 100 ms and fit the "memory" setting, or if
   none fit the smallest. */
gm_span_tiling gm_tile_spans(const gm_spans *request, gm_settings settings);

gm_spans gm_cut_spans(const gm_spans *request, gm_tile tile);

#endif
