/* Sharing an assignment among threads.  Each takes runs of elements along the
   first dimension of the selection. */

#include "ops/scatter.h"

#include "base/chunks.h"
#include "cpu/cpu.h"

/* Inlined with a constant `bytes`, so that each memcpy is one move. */
GM_INLINE void scatter_run(const gm_scatter *scatter, size_t bytes,
                           gm_box chunk, size_t run) {
  const gm_selection *to = &scatter->to;
  const size_t first = run * to->dim[0].extent;
  char *target =
      gm_element_at(&scatter->target, gm_selected_position(to, first) -
                                          gm_offset_along(to, 0, 0));
  const size_t step = scatter->values.extent[GM_ROWS] > 1 ? bytes : 0;
  const char *values = (const char *)scatter->values.data + first * step;
  for (size_t k = chunk.slice; k < chunk.slice + chunk.shape.inner; k++)
    memcpy(target + gm_offset_along(to, 0, k) * (ptrdiff_t)bytes,
           values + k * step, bytes);
}

static void scatter_chunk(const void *context, gm_box chunk, size_t worker) {
  (void)worker;
  const gm_scatter scatter = *(const gm_scatter *)context;
  const size_t bytes = gm_element_bytes(scatter.target.element_type);
  for (size_t run = chunk.row; run < chunk.row + chunk.shape.axis; run++)
    if (bytes == sizeof(double))
      scatter_run(&scatter, sizeof(double), chunk, run);
    else if (bytes == sizeof(float))
      scatter_run(&scatter, sizeof(float), chunk, run);
    else if (bytes == 1)
      scatter_run(&scatter, 1, chunk, run);
    else
      scatter_run(&scatter, bytes, chunk, run);
}

void gm_cpu_scatter(const gm_tile *tile, gm_arena *workspace) {
  if (gm_only_measures(workspace))
    return;
  const gm_scatter *scatter = tile->task->arguments;
  const size_t run = scatter->to.dim[0].extent;
  const gm_shape runs = {run, gm_selected(&scatter->to) / run, 1};
  gm_for_each_chunk(
      gm_chunks_within(runs, (gm_chunk_limits){GM_CHUNK_ELEMENTS, SIZE_MAX,
                                               GM_CHUNK_ELEMENTS}),
      tile->plan->threads, NULL, scatter_chunk, scatter);
}
