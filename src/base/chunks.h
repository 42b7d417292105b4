/* Parallel loops over a shape on the host.  The shape is cut into chunks, and
   each thread takes one chunk at a time. */

#ifndef GM_BASE_CHUNKS_H
#define GM_BASE_CHUNKS_H

#include "base/tiling.h"

enum {
  /* Less work than this does not repay the cost of waking a thread. */
  GM_CHUNK_ELEMENTS = 1 << 16,
  /* The widest chunk.  The winners of this many slices fit on the stack. */
  GM_CHUNK_SLICES = 512,
};

/* Chunks of about `size` elements, at most GM_CHUNK_SLICES wide. */
gm_tiling gm_chunks_of(gm_shape whole, size_t size);

typedef struct {
  size_t elements, slices; /* upper limits for one chunk */
  /* A chunk gives up rows rather than become narrower than this. */
  size_t min_inner;
} gm_chunk_limits;

/* Returns the largest chunks within `limits`.  Each is either whole pages or a
   rectangle of one page, so that its winners are contiguous in the output. */
gm_tiling gm_chunks_within(gm_shape whole, gm_chunk_limits limits);

/* Loops over the slices of a chunk.  In the body, `at.slice` and `at.page`
   locate the current slice. */
#define FOR_EACH_SLICE(chunk)                                                  \
  for (gm_box at = chunk; at.page < chunk.page + chunk.shape.outer; at.page++) \
    for (at.slice = chunk.slice; at.slice < chunk.slice + chunk.shape.inner;   \
         at.slice++)

/* `worker` is below the number of threads, and no two threads share one. */
typedef void gm_chunk_body(const void *context, gm_box chunk, size_t worker);

/* Calls `body` for every chunk, in parallel.  Unless `poll` is null, the
   threads stop after every few hundred chunks each, and the calling thread
   calls `poll` to check for Ctrl-C. */
void gm_for_each_chunk(gm_tiling chunks, size_t threads, void (*poll)(void),
                       gm_chunk_body *body, const void *context);

#endif
