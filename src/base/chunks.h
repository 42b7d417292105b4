/* Sharing a shape among threads, a chunk at a time. */

#ifndef GM_BASE_CHUNKS_H
#define GM_BASE_CHUNKS_H

#include "base/tiling.h"

enum {
  GM_CHUNK_ELEMENTS = 1 << 16, /* fewer do not repay waking a thread */
  GM_CHUNK_SLICES = 512, /* side by side; their winners fit on the stack */
};

/* Chunks of about `size` elements, at most GM_CHUNK_SLICES wide. */
gm_tiling gm_chunks_of(gm_shape whole, size_t size);

typedef struct {
  size_t elements, slices; /* the most in a chunk */
  size_t min_inner;        /* rather than narrow the rows further, take fewer */
} gm_chunk_limits;

/* The largest chunks that are whole pages or a rectangle of one page, so that
   the winners of each are neighbours. */
gm_tiling gm_chunks_within(gm_shape whole, gm_chunk_limits limits);

/* Each slice of a chunk in turn, as the first of the box `at`. */
#define FOR_EACH_SLICE(chunk)                                                  \
  for (gm_box at = chunk; at.page < chunk.page + chunk.shape.outer; at.page++) \
    for (at.slice = chunk.slice; at.slice < chunk.slice + chunk.shape.inner;   \
         at.slice++)

/* `worker` is below the number of threads, and no two threads share one. */
typedef void gm_chunk_body(const void *context, gm_box chunk, size_t worker);

/* Unless `poll` is null, the threads stop every few hundred chunks each, and
   the caller's calls it. */
void gm_for_each_chunk(gm_tiling chunks, size_t threads, void (*poll)(void),
                       gm_chunk_body *body, const void *context);

#endif
