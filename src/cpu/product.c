/* Sharing a min-plus product among threads. */

#include "cpu/cpu.h"
#include "cpu/loops.h"

enum { MIN_ROWS = 32, MIN_COLUMNS = 8, MIN_THREAD_TERMS = 1 << 19 };

static void multiply_chunk(const void *context, gm_box chunk, size_t worker) {
  (void)worker;
  const gm_product *product = context;
  gm_simd_level_in_use()->product[product->in_single](product, chunk);
}

void gm_cpu_product(const gm_tile *tile, gm_arena *workspace) {
  if (gm_only_measures(workspace))
    return;
  const gm_product product = gm_product_of(tile);
  const size_t threads = gm_min(tile->plan->threads,
                                1 + gm_elements(tile->box.shape) *
                                        gm_depth(&product) / MIN_THREAD_TERMS);
  gm_tiling chunks = {tile->box.shape,
                      {GM_PRODUCT_ROWS, GM_PRODUCT_COLUMNS, 1}};
  while (gm_box_count(&chunks) < threads && chunks.box.axis > MIN_COLUMNS) {
    chunks.box.inner = gm_max(chunks.box.inner / 2, MIN_ROWS);
    chunks.box.axis /= 2;
  }
  gm_for_each_chunk(chunks, threads, NULL, multiply_chunk, &product);
}
