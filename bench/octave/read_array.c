/* read_array (A, threads, streams, cache): the CPU's read ceiling.  Each thread
   reads its chunks of A as that many streams, prefetched into cache 1 or 2 or,
   for 0, left to the hardware, and does next to nothing with them. */

#include <mex.h>
#include <stdint.h>

#include "base/threads.h"

enum { LINE_WORDS = 8, PAGE_WORDS = 512 };

typedef uint64_t word __attribute__((aligned(1), may_alias));

#ifdef __x86_64__
__attribute__((target_clones("avx512f", "avx2", "default")))
#endif
static uint64_t
read_words(const word *words, size_t count, size_t streams, size_t cache) {
  const size_t length = count / streams / LINE_WORDS * LINE_WORDS;
  /* A vector type wider than the registers would be kept in memory. */
  uint64_t sum[LINE_WORDS] = {0};
  for (size_t k = 0; k < length; k += LINE_WORDS)
    for (size_t stream = 0; stream < streams; stream++) {
      const word *place = words + stream * length + k;
      const word *ahead = place + cache * PAGE_WORDS;
      if (cache == 1)
        __builtin_prefetch(ahead, 0, 3);
      else if (cache == 2)
        __builtin_prefetch(ahead, 0, 2);
#pragma GCC unroll 1
      for (size_t lane = 0; lane < LINE_WORDS; lane++)
        sum[lane] ^= place[lane];
    }
  uint64_t total = 0;
  for (size_t k = 0; k < LINE_WORDS; k++)
    total ^= sum[k];
  return total;
}

typedef struct {
  const word *words;
  size_t chunk_words, streams, cache;
  _Atomic uint64_t total;
} reading;

static void read_chunk(void *context, size_t chunk, size_t worker) {
  (void)worker;
  reading *work = context;
  work->total ^= read_words(work->words + chunk * work->chunk_words,
                            work->chunk_words, work->streams, work->cache);
}

void mexFunction(int nlhs, mxArray *plhs[], int nrhs, const mxArray *prhs[]) {
  (void)nlhs;
  if (nrhs != 4)
    mexErrMsgTxt("four arguments are needed");
  const size_t threads = (size_t)mxGetScalar(prhs[1]);
  const size_t chunks = 8 * threads;
  const size_t bytes =
      mxGetNumberOfElements(prhs[0]) * mxGetElementSize(prhs[0]);
  reading work = {mxGetData(prhs[0]), bytes / sizeof(word) / chunks,
                  (size_t)mxGetScalar(prhs[2]), (size_t)mxGetScalar(prhs[3]),
                  0};
  gm_parallel_for(chunks, threads, GM_DEFAULT_SPIN_TIME, read_chunk, &work);
  plhs[0] = mxCreateDoubleScalar((double)work.total);
}
