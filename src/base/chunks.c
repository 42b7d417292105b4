#include "base/chunks.h"

#include "base/threads.h"

/* For each thread. */
enum { CHUNKS_BETWEEN_POLLS = 256 };

gm_tiling gm_chunks_of(gm_shape whole, size_t size) {
  gm_shape chunk = {gm_min(whole.inner, GM_CHUNK_SLICES), 1, 1};
  chunk.axis = gm_min(whole.axis, gm_ceil_div(size, chunk.inner));
  chunk.outer = gm_min(whole.outer, gm_ceil_div(size, gm_elements(chunk)));
  return (gm_tiling){whole, chunk};
}

gm_tiling gm_chunks_within(gm_shape whole, gm_chunk_limits limits) {
  const size_t widest =
      gm_min(whole.inner, gm_min(limits.slices, limits.elements));
  gm_shape chunk = {.outer = 1};
  chunk.inner =
      gm_min(widest, gm_max(limits.elements / whole.axis, limits.min_inner));
  chunk.axis = gm_min(whole.axis, limits.elements / chunk.inner);
  if (chunk.inner == whole.inner && chunk.axis == whole.axis)
    chunk.outer =
        gm_min(whole.outer, gm_min(limits.elements / gm_elements(chunk),
                                   limits.slices / chunk.inner));
  return (gm_tiling){whole, chunk};
}

typedef struct {
  gm_tiling chunks;
  gm_chunk_body *body;
  const void *context;
  size_t first;
} chunk_loop;

static void do_chunk(void *context, size_t number, size_t worker) {
  const chunk_loop *loop = context;
  loop->body(loop->context, gm_box_at(&loop->chunks, loop->first + number),
             worker);
}

void gm_for_each_chunk(gm_tiling chunks, size_t threads, void (*poll)(void),
                       gm_chunk_body *body, const void *context) {
  const size_t count = gm_box_count(&chunks);
  const size_t batch = poll ? threads * CHUNKS_BETWEEN_POLLS : count;
  for (size_t first = 0; first < count; first += batch) {
    if (poll && first > 0)
      poll();
    gm_parallel_for(gm_min(batch, count - first), threads, GM_DEFAULT_SPIN_TIME,
                    do_chunk, &(chunk_loop){chunks, body, context, first});
  }
}
