/* Sharing the columns of tables among threads. */

#include "cpu/cpu.h"
#include "cpu/loops.h"

static void tabulate_chunk(const void *context, gm_box chunk, size_t worker) {
  (void)worker;
  const gm_table *table = context;
  gm_simd_level_in_use()->tabulate[table->order.element_type](table, chunk);
}

void gm_cpu_table(const gm_tile *tile, gm_arena *workspace) {
  if (gm_only_measures(workspace))
    return;
  const gm_table table = gm_table_of(tile);
  const gm_shape out = gm_shape_of(&table.out);
  gm_for_each_chunk(gm_chunks_of((gm_shape){1, out.axis, out.outer},
                                 gm_ceil_div(GM_CHUNK_ELEMENTS, out.inner)),
                    tile->plan->threads, NULL, tabulate_chunk, &table);
}
