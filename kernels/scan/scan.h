/* The entry point of the kernels that compute running and moving minima.  It
   follows the contract in kernels/common/entry.h. */

#ifndef GM_KERNELS_SCAN_SCAN_H
#define GM_KERNELS_SCAN_SCAN_H

#include "kernels/common/entry.h"
#include "ops/scan/levels.h"

GM_ENTRY gm_kernels_scan(const gm_scan *scan, gm_arena *workspace,
                         cudaStream_t stream);

#endif
