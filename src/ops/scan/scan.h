/* The scan, which finds running or moving minima along each slice.  This module
   cuts a scan into tiles, and describes each tile to a backend as a gm_scan. */

#ifndef GM_OPS_SCAN_SCAN_H
#define GM_OPS_SCAN_SCAN_H

#include "ops/scan/levels.h"
#include "ops/task.h"

/* Row r of the output gets the winner of the `width` rows from first + r. */
typedef struct {
  ptrdiff_t first;
  size_t width; /* or GM_RUNNING */
  bool reverse; /* a running scan starts from the last row */
} gm_window;

gm_task gm_scan_task(const gm_window *window, gm_order order, const gm_view *in,
                     const gm_view *out);

gm_scan gm_scan_of(const gm_tile *tile);

#endif
