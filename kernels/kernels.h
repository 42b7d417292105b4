/* The kernels, as C sees them.  Every pointer here is to device memory. */

#ifndef GM_KERNELS_H
#define GM_KERNELS_H

#include <cuda_runtime_api.h>

#include "core/ranges.h"
#include "core/selection.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Positions inside a launch are 32-bit. */
#define GM_KERNEL_MAX_ELEMENTS ((size_t)1 << 31)

/* Fails if this build holds no code that the current device can run. */
cudaError_t gm_kernels_probe(void);

/* Bytes of work space that suffice for results like `out`: under a quarter of
   the input's. */
size_t gm_kernels_workspace(gm_shape shape, gm_results out);

/* Queues the reduction of a source that is not empty, and whose operands have
   no gaps.

   They need only be aligned for their elements, but are read in aligned packs,
   so their allocations must reach to the end of one.  A rough source needs the
   indices in `out`, and its values are complex even under GM_ABS. */
cudaError_t gm_kernels_reduce(gm_order order, const gm_source *source,
                              gm_results out, void *workspace,
                              cudaStream_t stream);

/* What a pack holds past an array's `end` is read and ignored.  Clearing it
   leaves nothing undefined for compute-sanitizer to report. */
cudaError_t gm_kernels_clear_overhang(char *end, cudaStream_t stream);

/* Rows in a scan are signed 32-bit, with room for a window past each end. */
#define GM_KERNEL_MAX_WIDTH ((size_t)1 << 29)

/* What follows queues work with fewer than 2^28 outputs, in grids that have no
   gaps.  The inputs may have gaps. */
gm_part_rule gm_kernels_part_rows;
cudaError_t gm_kernels_scan(const gm_scan_plan *plan, cudaStream_t stream);
cudaError_t gm_kernels_table(gm_table table, cudaStream_t stream);
cudaError_t gm_kernels_build_tree(const gm_tree *tree, cudaStream_t stream);
cudaError_t gm_kernels_ranges(const gm_tree *tree, gm_queries queries,
                              gm_grid out, cudaStream_t stream);

/* Of at most 2^29 elements. */
size_t gm_kernels_selection_bytes(gm_selection selection);
cudaError_t gm_kernels_select(gm_selection selection, void *workspace,
                              cudaStream_t stream);

#ifdef __cplusplus
}
#endif

#endif
