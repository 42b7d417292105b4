/* Another package's MEX file, with a CUDA runtime of its own.

     cuda_neighbour ("context")   the thread's current context, as a number
     cuda_neighbour ("create")    makes a context of its own current
     cuda_neighbour ("reset")     calls cudaDeviceReset, and then fills fresh
                                  memory, which may be where ours used to be
     cuda_neighbour ("intact")    whether that memory is still as it was */

#include <cuda_runtime_api.h>
#include <dlfcn.h>
#include <mex.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { BYTES = 1 << 26, FILLING = 0x5a };

static void *memory;

static void require(int error) {
  if (error)
    mexErrMsgIdAndTxt("cuda_neighbour:failure", "CUDA error %d", error);
}

static void *driver_function(const char *name) {
  return dlsym(dlopen("libcuda.so.1", RTLD_NOW), name);
}

static bool is_intact(void) {
  char *copy = mxMalloc(BYTES);
  require(cudaMemcpy(copy, memory, BYTES, cudaMemcpyDeviceToHost));
  return copy[0] == FILLING && memcmp(copy, copy + 1, BYTES - 1) == 0;
}

void mexFunction(int nlhs, mxArray *plhs[], int nrhs, const mxArray *prhs[]) {
  (void)nlhs;
  char command[sizeof "context"] = "";
  if (nrhs == 1)
    mxGetString(prhs[0], command, sizeof command);
  int count = 0;
  require(cudaGetDeviceCount(&count));
  int (*create)(void **, unsigned, int) = driver_function("cuCtxCreate_v2");
  int (*current)(void **) = driver_function("cuCtxGetCurrent");
  void *context = NULL;
  if (strcmp(command, "create") == 0)
    require(create(&context, 0, count - 1));
  if (strcmp(command, "reset") == 0) {
    require(cudaSetDevice(0));
    require(cudaDeviceReset());
    require(cudaMalloc(&memory, BYTES));
    require(cudaMemset(memory, FILLING, BYTES));
    require(cudaDeviceSynchronize());
  }
  require(current(&context));
  plhs[0] = mxCreateDoubleScalar(strcmp(command, "intact") == 0
                                     ? is_intact()
                                     : (double)(uintptr_t)context);
}
