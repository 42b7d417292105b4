/* Sharing range queries among threads.  The search itself is in
   ops/ranges/range_tree.h. */

#include "ops/ranges/ranges.h"

#include "cpu/cpu.h"
#include "cpu/loops.h"

enum { CHUNK_QUERIES = 1 << 11 };

typedef struct {
  gm_tree tree;
  gm_queries queries;
  const gm_view *out;
} shared_queries;

static void answer_chunk(const void *context, gm_box chunk, size_t worker) {
  (void)worker;
  const shared_queries *work = context;
  for (size_t page = chunk.page; page < chunk.page + chunk.shape.outer; page++)
    for (size_t query = chunk.row; query < chunk.row + chunk.shape.axis;
         query++)
      for (size_t slice = chunk.slice; slice < chunk.slice + chunk.shape.inner;
           slice++)
        gm_answer(&work->tree, work->queries, work->out, slice, query, page);
}

void gm_cpu_ranges(const gm_tile *tile, gm_arena *workspace) {
  const shared_queries work = {gm_tree_of(tile, workspace), gm_queries_of(tile),
                               &tile->out[0]};
  if (gm_only_measures(workspace))
    return;
  for (size_t level = 1; level < work.tree.levels && gm_needs_new_tree(tile);
       level++) {
    const gm_summary summary = gm_tree_summary(&work.tree, level);
    gm_cpu_summarise(&summary, tile->plan);
  }
  gm_for_each_chunk(gm_chunks_of(tile->box.shape, CHUNK_QUERIES),
                    tile->plan->threads, NULL, answer_chunk, &work);
}
