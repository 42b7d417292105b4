/* Error checking for CUDA calls.  Every call goes through GM_CUDA, which
   remembers the first failure and lets tests inject failures. */

#ifndef GM_CUDA_CHECK_H
#define GM_CUDA_CHECK_H

#include <cuda_runtime_api.h>
#include <stdbool.h>

/* The first failure in a series of calls.  Each thread keeps its own. */
typedef struct {
  cudaError_t error;
  const char *call;
} gm_fault;

static inline bool gm_check(gm_fault *fault, cudaError_t error,
                            const char *call) {
  if (fault->error == cudaSuccess && error != cudaSuccess)
    *fault = (gm_fault){error, call};
  return error == cudaSuccess;
}

/* A test build replaces this, to inject failures. */
#ifndef GM_ATTEMPT
#define GM_ATTEMPT(name, call) (call)
#endif

/* Calls `function`, notes a failure in `fault`, and is true on success. */
#define GM_CUDA(fault, function, ...)                                          \
  gm_check(fault, GM_ATTEMPT(#function, function(__VA_ARGS__)), #function)

#endif
