#include "cuda/device.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/system.h"
#include "cuda/blas.h"
#include "cuda/cures.h"
#include "kernels/common/entry.h"

static gm_device *devices;
static int device_count;
/* There is a driver, and it does not say that it has no device. */
static bool has_driver;
static bool is_exiting;

/* Other MEX files have their own copies of the CUDA runtime, so only the driver
   knows what they have done to the context.  These driver functions are looked
   up at run time, so that the package still loads without a driver.  Their
   error codes have the same meanings as the runtime's. */
static cudaError_t (*cuCtxGetCurrent)(void **context);
static cudaError_t (*cuCtxSetCurrent)(void *context);
static cudaError_t (*cuCtxGetId)(void *context, unsigned long long *id);

static bool find_driver_functions(void) {
  void *driver = dlopen("libcuda.so.1", RTLD_NOW);
  return driver && (cuCtxGetCurrent = dlsym(driver, "cuCtxGetCurrent")) &&
         (cuCtxSetCurrent = dlsym(driver, "cuCtxSetCurrent")) &&
         (cuCtxGetId = dlsym(driver, "cuCtxGetId"));
}

/* CUDA's exit handlers crash a forked child, so the child exits before they
   run. */
static void exit_at_once(int status, void *unused) {
  (void)unused;
  (void)fflush(NULL);
  _exit(status);
}

static void guard_exit(void) {
  on_exit(exit_at_once, NULL);
}

static void note_exit(void) {
  is_exiting = true;
}

/* Octave destroys some values after CUDA has shut down.  Handlers run in
   reverse order, so note_exit comes before CUDA's own. */
static void watch_for_exit(void) {
  pthread_atfork(NULL, NULL, guard_exit);
  (void)atexit(note_exit);
}

static gm_status start_driver(void) {
  gm_fault fault = {0};
  int version = 0;
  if (GM_CUDA(&fault, cudaDriverGetVersion, &version) && version == 0)
    return gm_fail(GM_NO_DEVICE, "no NVIDIA driver is installed");
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, watch_for_exit);
  GM_CUDA(&fault, cudaGetDeviceCount, &device_count);
  const char *cause = cudaGetErrorString(fault.error);
  if (fault.error == cudaErrorNoDevice)
    return gm_fail(GM_NO_DEVICE, "%s", cause);
  has_driver = true;
  if (fault.error != cudaSuccess && fault.error != cudaErrorInsufficientDriver)
    return gm_fail(GM_NO_DEVICE, "CUDA did not start (%s): %s", cause,
                   gm_cure_for_start(fault.error));
  if (fault.error != cudaSuccess || !find_driver_functions())
    return gm_refuse_old_driver(version);
  devices = calloc((size_t)device_count, sizeof *devices);
  return devices ? GM_OK : gm_fail_to_allocate();
}

bool gm_has_devices(void) {
  return has_driver && !gm_is_forked_child();
}

gm_device *gm_device_numbered(unsigned number) {
  return &devices[number - 1];
}

gm_status gm_status_of(gm_device *device, gm_fault fault) {
  if (fault.error == cudaSuccess)
    return GM_OK;
  /* Wait for queued work, which would otherwise overlap with the next
     call's. */
  const bool in_use = device->kept.stream;
  if (in_use && !GM_CUDA(&fault, cudaDeviceSynchronize))
    device->fatal_error = fault.error;
  const bool is_full = fault.error == cudaErrorMemoryAllocation;
  const char *cure = device->fatal_error
                         ? "restart Octave to use the card again"
                     : is_full && in_use ? "free some of the card's memory"
                     : in_use            ? "if it happens again, restart Octave"
                                         : gm_cure_for_start(fault.error);
  return gm_fail(is_full  ? GM_DEVICE_FULL
                 : in_use ? GM_DEVICE_FAILURE
                          : GM_NO_DEVICE,
                 "%s failed: %s; %s", fault.call,
                 cudaGetErrorString(fault.error), cure);
}

/* The caller must call gm_leave_device afterwards, even on failure.

   cudaDeviceReset frees everything that the package holds, and the next context
   has a new id.  The kept resources are then forgotten rather than freed, since
   their addresses may belong to other code. */
static bool make_current(gm_fault *fault, unsigned number,
                         gm_device_state *state) {
  gm_device *device = gm_device_numbered(number);
  *state = (gm_device_state){.name = device->name};
  unsigned long long generation = 0;
  if (!GM_CUDA(fault, cuCtxGetCurrent, &state->context_before))
    return false;
  /* cudaSetDevice is slower, and is needed only to start a context. */
  const bool is_unchanged = device->context &&
                            cuCtxSetCurrent(device->context) == cudaSuccess &&
                            cuCtxGetId(NULL, &generation) == cudaSuccess &&
                            generation == device->generation;
  if (!is_unchanged && (!GM_CUDA(fault, cudaSetDevice, (int)number - 1) ||
                        !GM_CUDA(fault, cuCtxGetCurrent, &device->context) ||
                        !GM_CUDA(fault, cuCtxGetId, NULL, &generation)))
    return false;
  if (generation != device->generation)
    device->kept = (gm_device_resources){0};
  state->generation = device->generation = generation;
  return true;
}

/* Restoring the context fails only if the driver is shutting down. */
void gm_leave_device(const gm_device_state *state) {
  gm_fault ignored = {0};
  GM_CUDA(&ignored, cuCtxSetCurrent, state->context_before);
}

static gm_status set_up_device(gm_device *device, unsigned number) {
  gm_fault fault = {0};
  struct cudaDeviceProp properties;
  if (!GM_CUDA(&fault, cudaGetDeviceProperties, &properties, (int)number - 1))
    return gm_status_of(device, fault);
  (void)snprintf(device->name, sizeof device->name, "%s", properties.name);
  gm_device_attributes *attributes = &device->attributes;
  attributes->memory_bytes = properties.totalGlobalMem;
  attributes->multiprocessors = properties.multiProcessorCount;
  if (!GM_CUDA(&fault, cudaDeviceGetAttribute, &attributes->double_ratio,
               cudaDevAttrSingleToDoublePrecisionPerfRatio, (int)number - 1))
    return gm_status_of(device, fault);
  if (GM_CUDA(&fault, gm_kernels_probe))
    GM_CUDA(&fault, cudaStreamCreateWithFlags, &device->kept.stream,
            cudaStreamNonBlocking);
  else if (fault.error != cudaErrorMemoryAllocation)
    return gm_refuse_device(&properties, fault.error);
  return gm_status_of(device, fault);
}

gm_status gm_enter_device(unsigned number, gm_device_state *state) {
  if (gm_is_forked_child())
    return gm_fail(GM_NO_DEVICE, "a forked process cannot use CUDA");
  if (!devices)
    GM_TRY(start_driver());
  if (number > (unsigned)device_count)
    return gm_fail(GM_NO_DEVICE,
                   "there is no device %u; CUDA finds %d, so set \"device\" to "
                   "one of those",
                   number, device_count);
  gm_device *device = gm_device_numbered(number);
  if (device->fatal_error)
    return gm_fail(GM_NO_DEVICE,
                   "the card failed earlier (%s); restart Octave to use it",
                   cudaGetErrorString(device->fatal_error));
  gm_fault fault = {0};
  const gm_status status =
      make_current(&fault, number, state) && !device->kept.stream
          ? set_up_device(device, number)
          : gm_status_of(device, fault);
  if (status != GM_OK)
    gm_leave_device(state);
  state->attributes = device->attributes;
  return status;
}

gm_status gm_describe_device(unsigned number,
                             gm_device_description *description) {
  gm_fault fault = {0};
  description->devices = device_count;
  if (GM_CUDA(&fault, cudaDeviceGetAttribute, &description->major,
              cudaDevAttrComputeCapabilityMajor, (int)number - 1) &&
      GM_CUDA(&fault, cudaDeviceGetAttribute, &description->minor,
              cudaDevAttrComputeCapabilityMinor, (int)number - 1))
    GM_CUDA(&fault, cudaMemGetInfo, &description->free_bytes,
            &description->total_bytes);
  return gm_status_of(gm_device_numbered(number), fault);
}

/* Errors are ignored here and in close_device: freeing fails only in a
   corrupted context, whose memory is lost anyway. */
void gm_free_on_device(unsigned number, uint64_t generation, void *memory) {
  if (gm_is_forked_child() || is_exiting)
    return;
  gm_fault ignored = {0};
  gm_device_state state;
  make_current(&ignored, number, &state);
  if (generation == gm_device_numbered(number)->generation)
    GM_CUDA(&ignored, cudaFree, memory);
  gm_leave_device(&state);
}

void gm_free_workspace(gm_fault *fault, gm_device_resources *kept) {
  if (kept->workspace)
    GM_CUDA(fault, cudaFree, kept->workspace);
  kept->workspace = NULL;
  kept->workspace_bytes = 0;
}

static void close_device(unsigned number) {
  gm_device_resources *kept = &gm_device_numbered(number)->kept;
  gm_fault ignored = {0};
  gm_device_state state;
  if (make_current(&ignored, number, &state) && kept->stream) {
    gm_close_cublas(&ignored, kept->cublas);
    gm_free_workspace(&ignored, kept);
    gm_free_staging(&ignored, &kept->staging);
    if (kept->result_buffer)
      GM_CUDA(&ignored, cudaFreeHost, kept->result_buffer);
    GM_CUDA(&ignored, cudaStreamDestroy, kept->stream);
    *kept = (gm_device_resources){0};
  }
  gm_leave_device(&state);
}

void gm_close_devices(void) {
  for (int k = 0; devices && k < device_count && !gm_is_forked_child(); k++)
    if (devices[k].kept.stream)
      close_device((unsigned)k + 1);
}
