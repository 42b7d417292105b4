/* Put ahead of every file of src/cuda in the build that faults-tst runs. */

#ifndef GM_TESTS_INJECT_H
#define GM_TESTS_INJECT_H

#include <cuda_runtime_api.h>
#include <stdbool.h>

bool gm_is_doomed(const char *name);
cudaError_t gm_injected_error(void);
cudaError_t gm_note_outcome(const char *name, cudaError_t error);

/* These can make the device seem small, so that no test has to fill it. */
cudaError_t gm_test_malloc(void **memory, size_t bytes);
cudaError_t gm_test_free(void *memory);
cudaError_t gm_test_memory_info(size_t *free, size_t *total);
cudaError_t gm_test_properties(struct cudaDeviceProp *properties, int device);
#ifndef GM_CALLS_CUDA_ITSELF
#undef cudaGetDeviceProperties
#define cudaMalloc gm_test_malloc
#define cudaFree gm_test_free
#define cudaMemGetInfo gm_test_memory_info
#define cudaGetDeviceProperties gm_test_properties
#endif

#define GM_ATTEMPT(name, call)                                                 \
  (gm_is_doomed(name) ? gm_injected_error() : gm_note_outcome(name, call))

#endif
