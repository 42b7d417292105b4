/* The gateway of the test build, with two more functions:

     [calls, held, victim] = __gpuminmax__ ("inject", number, error)

   makes CUDA call `number`, counted from now, fail with that CUDA error; 0
   means none.  Error 700, an illegal address, ruins the context for good.  It
   returns the calls since its last use, the CUDA objects that exist, and what
   failed.

     [used, peak] = __gpuminmax__ ("pretend", bytes, multiprocessors)

   makes the device seem that small from its next set-up; 0 means as it is.  As
   under WSL, cudaMalloc does not fail when it is full.  It returns the bytes
   that are allocated, and their peak since its last use. */

#define GM_CALLS_CUDA_ITSELF
#include "inject.h"

#include <stdatomic.h>
#include <string.h>

/* The product's own is renamed. */
#undef mexFunction
#include <mex.h>
void gm_product_gateway(int nlhs, mxArray *plhs[], int nrhs,
                        const mxArray *prhs[]);

static atomic_long calls, held;
static long doomed_call;
static cudaError_t injected;
static _Atomic(const char *) victim;
static atomic_bool ruined;

static bool releases(const char *name) {
  return strstr(name, "Free") || strstr(name, "Destroy");
}

static bool acquires(const char *name) {
  return strstr(name, "Malloc") || strstr(name, "Create");
}

/* Nothing can be done if tidying up fails, so those calls are spared. */
bool gm_is_doomed(const char *name) {
  if (releases(name) || strcmp(name, "cuCtxSetCurrent") == 0)
    return false;
  if (++calls != doomed_call)
    return ruined;
  victim = name;
  ruined = injected == cudaErrorIllegalAddress;
  return true;
}

cudaError_t gm_injected_error(void) {
  return ruined ? cudaErrorIllegalAddress : injected;
}

cudaError_t gm_note_outcome(const char *name, cudaError_t error) {
  if (error == cudaSuccess)
    held += acquires(name) - releases(name);
  return error;
}

enum { MAX_BLOCKS = 4096 };
static struct {
  void *memory;
  size_t bytes;
} blocks[MAX_BLOCKS];
static size_t capacity, used, peak;
static int multiprocessors;

static size_t place_of(const void *memory) {
  size_t k = 0;
  while (k + 1 < MAX_BLOCKS && blocks[k].memory != memory)
    k++;
  return k;
}

cudaError_t gm_test_malloc(void **memory, size_t bytes) {
  const cudaError_t error = cudaMalloc(memory, bytes);
  if (error == cudaSuccess) {
    const size_t k = place_of(NULL);
    blocks[k].memory = *memory;
    used += blocks[k].bytes = bytes;
    peak = used > peak ? used : peak;
  }
  return error;
}

cudaError_t gm_test_free(void *memory) {
  const size_t k = place_of(memory);
  used -= blocks[k].bytes;
  memset(&blocks[k], 0, sizeof blocks[k]);
  return cudaFree(memory);
}

cudaError_t gm_test_memory_info(size_t *free, size_t *total) {
  if (capacity == 0)
    return cudaMemGetInfo(free, total);
  *total = capacity;
  *free = used < capacity ? capacity - used : 0;
  return cudaSuccess;
}

cudaError_t gm_test_properties(struct cudaDeviceProp *properties, int device) {
  const cudaError_t error = cudaGetDeviceProperties(properties, device);
  if (capacity > 0) {
    properties->totalGlobalMem = capacity;
    properties->multiProcessorCount = multiprocessors;
  }
  return error;
}

static void inject(mxArray *plhs[], const mxArray *prhs[]) {
  plhs[0] = mxCreateDoubleScalar((double)calls);
  plhs[1] = mxCreateDoubleScalar((double)held);
  plhs[2] = mxCreateString(victim ? victim : "");
  calls = 0;
  victim = NULL;
  doomed_call = (long)mxGetScalar(prhs[1]);
  injected = (cudaError_t)mxGetScalar(prhs[2]);
}

static void pretend(mxArray *plhs[], const mxArray *prhs[]) {
  plhs[0] = mxCreateDoubleScalar((double)used);
  plhs[1] = mxCreateDoubleScalar((double)peak);
  peak = used;
  capacity = (size_t)mxGetScalar(prhs[1]);
  multiprocessors = (int)mxGetScalar(prhs[2]);
}

void mexFunction(int nlhs, mxArray *plhs[], int nrhs, const mxArray *prhs[]) {
  char name[sizeof "pretend"];
  const bool is_named =
      nrhs == 3 && mxGetString(prhs[0], name, sizeof name) == 0;
  if (is_named && nlhs == 3 && strcmp(name, "inject") == 0)
    inject(plhs, prhs);
  else if (is_named && nlhs == 2 && strcmp(name, "pretend") == 0)
    pretend(plhs, prhs);
  else
    gm_product_gateway(nlhs, plhs, nrhs, prhs);
}
