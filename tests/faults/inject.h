/* Put ahead of every file of src/cuda in the build that faults-tst runs. */

#ifndef GM_TESTS_INJECT_H
#define GM_TESTS_INJECT_H

#include <cuda_runtime_api.h>
#include <stdbool.h>

bool gm_is_doomed(const char *name);
cudaError_t gm_injected_error(void);
cudaError_t gm_note_outcome(const char *name, cudaError_t error);

#define GM_ATTEMPT(name, call)                                                 \
  (gm_is_doomed(name) ? gm_injected_error() : gm_note_outcome(name, call))

#endif
