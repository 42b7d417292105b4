#include "cuda/card.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/system.h"
#include "kernels/common/entry.h"

static gm_card *cards;
static int card_count;
static bool driver_is_too_old, is_exiting;

/* Other MEX files have their own copies of the runtime, so only the driver
   knows what they have done.  These come from the library that the runtime has
   loaded, so that the package still loads without one.  Their error codes mean
   what the runtime's do. */
static cudaError_t (*cuCtxGetCurrent)(void **context);
static cudaError_t (*cuCtxSetCurrent)(void *context);
static cudaError_t (*cuCtxGetId)(void *context, unsigned long long *id);

static bool find_driver_functions(void) {
  void *driver = dlopen("libcuda.so.1", RTLD_NOW);
  return driver && (cuCtxGetCurrent = dlsym(driver, "cuCtxGetCurrent")) &&
         (cuCtxSetCurrent = dlsym(driver, "cuCtxSetCurrent")) &&
         (cuCtxGetId = dlsym(driver, "cuCtxGetId"));
}

/* CUDA's exit handlers crash a forked child, so it leaves before them. */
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
  if (!GM_CUDA(&fault, cudaGetDeviceCount, &card_count) &&
      fault.error != cudaErrorInsufficientDriver)
    return gm_fail(GM_NO_DEVICE, "%s", cudaGetErrorString(fault.error));
  driver_is_too_old = fault.error != cudaSuccess || !find_driver_functions();
  if (driver_is_too_old)
    return gm_fail(
        GM_NO_DEVICE,
        "the NVIDIA driver supports CUDA %d.%d, but the package was built with "
        "CUDA %d.%d; update the driver, or install again with an older toolkit",
        version / 1000, version % 1000 / 10, CUDART_VERSION / 1000,
        CUDART_VERSION % 1000 / 10);
  cards = calloc((size_t)card_count, sizeof *cards);
  return cards ? GM_OK : gm_fail_to_allocate();
}

bool gm_has_cards(void) {
  return (card_count > 0 || driver_is_too_old) && !gm_is_forked_child();
}

gm_card *gm_card_numbered(unsigned number) {
  return &cards[number - 1];
}

gm_status gm_status_of(gm_card *card, gm_fault fault) {
  if (fault.error == cudaSuccess)
    return GM_OK;
  /* What is still queued would run into the next call's work. */
  const bool in_use = card->kept.stream;
  if (in_use && !GM_CUDA(&fault, cudaDeviceSynchronize))
    card->fatal_error = fault.error;
  const char *cause = cudaGetErrorString(fault.error);
  if (fault.error == cudaErrorMemoryAllocation)
    return gm_fail(GM_DEVICE_FULL, "%s failed: %s", fault.call, cause);
  return gm_fail(
      in_use ? GM_DEVICE_FAILURE : GM_NO_DEVICE, "%s failed: %s%s", fault.call,
      cause, card->fatal_error ? "; restart Octave to use the card again" : "");
}

/* Follow it with gm_leave_card, whether or not it succeeds.

   cudaDeviceReset frees all that we hold, and the next context has a new id.
   What was kept is then forgotten, since its addresses may be someone
   else's. */
static bool make_current(gm_fault *fault, unsigned number,
                         gm_card_state *state) {
  gm_card *card = gm_card_numbered(number);
  *state = (gm_card_state){.name = card->name};
  unsigned long long generation = 0;
  if (!GM_CUDA(fault, cuCtxGetCurrent, &state->context_before) ||
      !GM_CUDA(fault, cudaSetDevice, (int)number - 1) ||
      !GM_CUDA(fault, cuCtxGetId, NULL, &generation))
    return false;
  if (generation != card->generation)
    card->kept = (gm_equipment){0};
  state->generation = card->generation = generation;
  return true;
}

/* It fails only if the driver is shutting down. */
void gm_leave_card(const gm_card_state *state) {
  gm_fault ignored = {0};
  GM_CUDA(&ignored, cuCtxSetCurrent, state->context_before);
}

static gm_status equip(gm_card *card, unsigned number) {
  gm_fault fault = {0};
  struct cudaDeviceProp properties;
  if (!GM_CUDA(&fault, cudaGetDeviceProperties, &properties, (int)number - 1))
    return gm_status_of(card, fault);
  (void)snprintf(card->name, sizeof card->name, "%s", properties.name);
  if (GM_CUDA(&fault, gm_kernels_probe))
    GM_CUDA(&fault, cudaStreamCreateWithFlags, &card->kept.stream,
            cudaStreamNonBlocking);
  else if (fault.error != cudaErrorMemoryAllocation)
    return gm_fail(GM_NO_DEVICE,
                   "this build cannot run on the %s (%s); install again with "
                   "CUDA_ARCH=%d%d",
                   card->name, cudaGetErrorString(fault.error),
                   properties.major, properties.minor);
  return gm_status_of(card, fault);
}

gm_status gm_enter_card(unsigned number, gm_card_state *state) {
  if (gm_is_forked_child())
    return gm_fail(GM_NO_DEVICE, "a forked process cannot use CUDA");
  if (!cards)
    GM_TRY(start_driver());
  if (number > (unsigned)card_count)
    return gm_fail(GM_NO_DEVICE, "there is no device %u; CUDA finds %d", number,
                   card_count);
  gm_card *card = gm_card_numbered(number);
  if (card->fatal_error)
    return gm_fail(GM_NO_DEVICE,
                   "the card failed earlier (%s); restart Octave to use it",
                   cudaGetErrorString(card->fatal_error));
  gm_fault fault = {0};
  const gm_status status =
      make_current(&fault, number, state) && !card->kept.stream
          ? equip(card, number)
          : gm_status_of(card, fault);
  if (status != GM_OK)
    gm_leave_card(state);
  return status;
}

/* Here and below, only a ruined context fails to free, and its memory is lost
   anyway. */
void gm_release_on_card(unsigned number, uint64_t generation, void *memory) {
  if (gm_is_forked_child() || is_exiting)
    return;
  gm_fault ignored = {0};
  gm_card_state state;
  make_current(&ignored, number, &state);
  if (generation == gm_card_numbered(number)->generation)
    GM_CUDA(&ignored, cudaFree, memory);
  gm_leave_card(&state);
}

void gm_free_workspace(gm_fault *fault, gm_equipment *kept) {
  if (kept->workspace)
    GM_CUDA(fault, cudaFree, kept->workspace);
  kept->workspace = NULL;
  kept->workspace_bytes = 0;
}

static void close_card(unsigned number) {
  gm_equipment *kept = &gm_card_numbered(number)->kept;
  gm_fault ignored = {0};
  gm_card_state state;
  if (make_current(&ignored, number, &state) && kept->stream) {
    gm_free_workspace(&ignored, kept);
    gm_free_staging(&ignored, &kept->staging);
    if (kept->mailbox)
      GM_CUDA(&ignored, cudaFreeHost, kept->mailbox);
    GM_CUDA(&ignored, cudaStreamDestroy, kept->stream);
    *kept = (gm_equipment){0};
  }
  gm_leave_card(&state);
}

void gm_close_cards(void) {
  for (int k = 0; cards && k < card_count && !gm_is_forked_child(); k++)
    if (cards[k].kept.stream)
      close_card((unsigned)k + 1);
}
