/* read_array (A, threads, streams, level): the CPU's read ceiling.  Each thread
   reads its share of A as that many streams, prefetched into cache level 1 or
   2 or, at level 0, left to the hardware, and does next to nothing with it. */

#include <mex.h>
#include <stdint.h>

enum { LINE_WORDS = 8, PAGE_WORDS = 512 };

typedef uint64_t word __attribute__((aligned(1), may_alias));

#ifdef __x86_64__
__attribute__((target_clones("avx512f", "avx2", "default")))
#endif
static uint64_t
read_words(const word *words, size_t count, size_t streams, size_t level) {
  const size_t length = count / streams / LINE_WORDS * LINE_WORDS;
  /* A vector type wider than the registers would be kept in memory. */
  uint64_t sum[LINE_WORDS] = {0};
  for (size_t k = 0; k < length; k += LINE_WORDS)
    for (size_t stream = 0; stream < streams; stream++) {
      const word *place = words + stream * length + k;
      const word *ahead = place + level * PAGE_WORDS;
      if (level == 1)
        __builtin_prefetch(ahead, 0, 3);
      else if (level == 2)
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

void mexFunction(int nlhs, mxArray *plhs[], int nrhs, const mxArray *prhs[]) {
  (void)nlhs;
  if (nrhs != 4)
    mexErrMsgTxt("four arguments are needed");
  const word *words = mxGetData(prhs[0]);
  const size_t threads = (size_t)mxGetScalar(prhs[1]);
  const size_t streams = (size_t)mxGetScalar(prhs[2]);
  const size_t level = (size_t)mxGetScalar(prhs[3]);
  const size_t tasks = 8 * threads;
  const size_t share = mxGetNumberOfElements(prhs[0]) *
                       mxGetElementSize(prhs[0]) / sizeof *words / tasks;
  uint64_t total = 0;
#pragma omp parallel for num_threads(threads) schedule(dynamic) reduction(^ : total)
  for (size_t task = 0; task < tasks; task++)
    total ^= read_words(words + task * share, share, streams, level);
  plhs[0] = mxCreateDoubleScalar((double)total);
}
