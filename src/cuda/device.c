#include "cuda/device.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/system.h"
#include "cuda/gpu.h"
#include "cuda/staging.h"
#include "kernels/kernels.h"

static struct {
  size_t number; /* from 1; 0 when none is open */
  struct cudaDeviceProp properties;
  char *workspace;
  size_t workspace_bytes;
  void *mailbox;
} card;

static int card_count;

/* Some faults ruin the context for the life of the process. */
static cudaError_t fatal_error;

gm_status gm_device_status(gm_fault fault) {
  if (fault.error == cudaSuccess)
    return GM_OK;
  /* What is still queued would run into the next call's work. */
  if (card.number > 0 && !GM_CUDA(&fault, cudaDeviceSynchronize))
    fatal_error = fault.error;
  const char *cause = cudaGetErrorString(fault.error);
  if (fault.error == cudaErrorMemoryAllocation)
    return gm_fail(GM_OUT_OF_MEMORY,
                   "%s failed: %s; a lower \"memory\" setting needs less",
                   fault.call, cause);
  if (card.number == 0)
    return gm_fail(GM_NO_DEVICE, "%s failed: %s", fault.call, cause);
  return gm_fail(GM_DEVICE_FAILURE, "%s failed: %s%s", fault.call, cause,
                 fatal_error ? "; restart Octave to use the card again" : "");
}

/* CUDA's exit handlers crash a forked child, so it leaves before them. */
static void leave_at_once(int status, void *unused) {
  (void)unused;
  (void)fflush(NULL);
  _exit(status);
}

static void guard_exit(void) {
  on_exit(leave_at_once, NULL);
}

static void guard_exit_of_children(void) {
  pthread_atfork(NULL, NULL, guard_exit);
}

static gm_status find_card(size_t device) {
  gm_fault fault = {0};
  int driver = 0;
  if (GM_CUDA(&fault, cudaDriverGetVersion, &driver) && driver == 0)
    return gm_fail(GM_NO_DEVICE, "no NVIDIA driver is installed");
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, guard_exit_of_children);
  if (!GM_CUDA(&fault, cudaGetDeviceCount, &card_count))
    return gm_fail(GM_NO_DEVICE, "%s", cudaGetErrorString(fault.error));
  if (device > (size_t)card_count)
    return gm_fail(GM_NO_DEVICE, "there is no device %zu; CUDA finds %d",
                   device, card_count);
  return gm_device_status(fault);
}

gm_status gm_gpu_open(size_t device) {
  if (gm_is_forked_child())
    return gm_fail(GM_NO_DEVICE, "a forked process cannot use CUDA");
  if (fatal_error)
    return gm_fail(GM_NO_DEVICE,
                   "the card failed earlier (%s); restart Octave to use it",
                   cudaGetErrorString(fatal_error));
  gm_fault fault = {0};
  const int ordinal = (int)device - 1;
  if (device == card.number) {
    /* Another package may have chosen another card meanwhile. */
    GM_CUDA(&fault, cudaSetDevice, ordinal);
    return gm_device_status(fault);
  }

  gm_gpu_close();
  GM_TRY(find_card(device));
  if (!GM_CUDA(&fault, cudaGetDeviceProperties, &card.properties, ordinal) ||
      !GM_CUDA(&fault, cudaSetDevice, ordinal))
    return gm_device_status(fault);
  if (!GM_CUDA(&fault, gm_kernels_probe))
    return fault.error == cudaErrorMemoryAllocation
               ? gm_device_status(fault)
               : gm_fail(GM_NO_DEVICE,
                         "this build cannot run on the %s (%s); install again "
                         "with CUDA_ARCH=%d%d",
                         card.properties.name, cudaGetErrorString(fault.error),
                         card.properties.major, card.properties.minor);
  card.number = device;
  return GM_OK;
}

bool gm_gpu_seen(void) {
  return card_count > 0 && !gm_is_forked_child();
}

const char *gm_gpu_name(void) {
  return card.properties.name;
}

static void free_workspace(gm_fault *fault) {
  if (card.workspace)
    GM_CUDA(fault, cudaFree, card.workspace);
  card.workspace = NULL;
  card.workspace_bytes = 0;
}

char *gm_device_workspace(gm_fault *fault, size_t bytes, size_t limit) {
  if (card.workspace_bytes < bytes || card.workspace_bytes > limit) {
    free_workspace(fault);
    void *memory = NULL;
    if (!GM_CUDA(fault, cudaMalloc, &memory, bytes))
      return NULL;
    card.workspace = memory;
    card.workspace_bytes = bytes;
  }
  return card.workspace;
}

void *gm_device_mailbox(gm_fault *fault) {
  if (!card.mailbox)
    GM_CUDA(fault, cudaMallocHost, &card.mailbox, GM_MAILBOX_BYTES);
  return card.mailbox;
}

gm_status gm_gpu_allocate(void **memory, size_t bytes) {
  gm_fault fault = {0};
  if (!GM_CUDA(&fault, cudaMalloc, memory, gm_padded(bytes)) &&
      fault.error == cudaErrorMemoryAllocation) {
    fault = (gm_fault){0};
    free_workspace(&fault);
    GM_CUDA(&fault, cudaMalloc, memory, gm_padded(bytes));
  }
  if (fault.error == cudaSuccess &&
      !GM_CUDA(&fault, gm_kernels_clear_overhang, (char *)*memory + bytes,
               cudaStreamPerThread))
    GM_CUDA(&fault, cudaFree, *memory);
  size_t available = 0;
  size_t total = 0;
  if (fault.error != cudaErrorMemoryAllocation ||
      !GM_CUDA(&fault, cudaMemGetInfo, &available, &total))
    return gm_device_status(fault);
  return gm_fail(GM_OUT_OF_MEMORY,
                 "the array needs %zu bytes, and the card has %zu free", bytes,
                 available);
}

void gm_gpu_free(void *memory, size_t device) {
  gm_fault ignored = {0};
  if (gm_is_forked_child())
    return;
  GM_CUDA(&ignored, cudaSetDevice, (int)device - 1);
  GM_CUDA(&ignored, cudaFree, memory);
}

void gm_gpu_close(void) {
  if (card.number == 0 || gm_is_forked_child())
    return;
  /* Only a ruined context fails to free, and its memory is lost anyway. */
  gm_fault ignored = {0};
  GM_CUDA(&ignored, cudaSetDevice, (int)card.number - 1);
  free_workspace(&ignored);
  gm_staging_free(&ignored);
  if (card.mailbox)
    GM_CUDA(&ignored, cudaFreeHost, card.mailbox);
  card.mailbox = NULL;
  card.number = 0;
}
