#include "cuda/card.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/system.h"
#include "kernels/common/entry.h"

static gm_card *cards;
static int card_count;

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

static void guard_exit_of_children(void) {
  pthread_atfork(NULL, NULL, guard_exit);
}

static gm_status start_driver(void) {
  gm_fault fault = {0};
  int version = 0;
  if (GM_CUDA(&fault, cudaDriverGetVersion, &version) && version == 0)
    return gm_fail(GM_NO_DEVICE, "no NVIDIA driver is installed");
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, guard_exit_of_children);
  if (!GM_CUDA(&fault, cudaGetDeviceCount, &card_count))
    return gm_fail(GM_NO_DEVICE, "%s", cudaGetErrorString(fault.error));
  if (!find_driver_functions())
    return gm_fail(GM_NO_DEVICE, "the NVIDIA driver is older than CUDA 12");
  cards = calloc((size_t)card_count, sizeof *cards);
  return cards ? GM_OK : gm_fail(GM_OUT_OF_MEMORY, "the host is out of memory");
}

bool gm_has_cards(void) {
  return card_count > 0 && !gm_is_forked_child();
}

/* cudaDeviceReset frees all that we hold, and the next context has a new id.
   What was kept is then forgotten, since its addresses may be someone else's.
 */
bool gm_enter(gm_visit *visit, unsigned number) {
  gm_card *card = &cards[number - 1];
  gm_fault *fault = &visit->fault;
  *visit = (gm_visit){.card = card};
  card->number = number;
  visit->entered = GM_CUDA(fault, cuCtxGetCurrent, &visit->context_before);
  unsigned long long generation = 0;
  if (!visit->entered || !GM_CUDA(fault, cudaSetDevice, (int)number - 1) ||
      !GM_CUDA(fault, cuCtxGetId, NULL, &generation))
    return false;
  if (generation != card->generation)
    card->kept = (gm_equipment){0};
  card->generation = generation;
  return true;
}

gm_status gm_leave(gm_visit *visit) {
  gm_card *card = visit->card;
  gm_fault *fault = &visit->fault;
  const bool is_open = card->kept.stream;
  /* What is still queued would run into the next call's work. */
  if (fault->error != cudaSuccess && is_open &&
      !GM_CUDA(fault, cudaDeviceSynchronize))
    card->fatal_error = fault->error;
  if (visit->entered)
    GM_CUDA(fault, cuCtxSetCurrent, visit->context_before);
  if (fault->error == cudaSuccess)
    return GM_OK;

  const char *cause = cudaGetErrorString(fault->error);
  if (fault->error == cudaErrorMemoryAllocation)
    return gm_fail(GM_OUT_OF_MEMORY,
                   "%s failed: %s; a lower \"memory\" setting needs less",
                   fault->call, cause);
  return gm_fail(is_open ? GM_DEVICE_FAILURE : GM_NO_DEVICE, "%s failed: %s%s",
                 fault->call, cause,
                 card->fatal_error ? "; restart Octave to use the card again"
                                   : "");
}

/* Ends the visit. */
static gm_status equip(gm_visit *visit) {
  gm_card *card = visit->card;
  gm_fault *fault = &visit->fault;
  struct cudaDeviceProp properties;
  if (!GM_CUDA(fault, cudaGetDeviceProperties, &properties,
               (int)card->number - 1))
    return gm_leave(visit);
  (void)snprintf(card->name, sizeof card->name, "%s", properties.name);
  const bool has_code = GM_CUDA(fault, gm_kernels_probe);
  if (has_code)
    GM_CUDA(fault, cudaStreamCreateWithFlags, &card->kept.stream,
            cudaStreamNonBlocking);
  const gm_status status = gm_leave(visit);
  if (has_code || status == GM_OUT_OF_MEMORY)
    return status;
  return gm_fail(GM_NO_DEVICE,
                 "this build cannot run on the %s (%s); install again with "
                 "CUDA_ARCH=%d%d",
                 card->name, cudaGetErrorString(fault->error), properties.major,
                 properties.minor);
}

gm_status gm_open_card(unsigned number, const gm_card **opened) {
  if (gm_is_forked_child())
    return gm_fail(GM_NO_DEVICE, "a forked process cannot use CUDA");
  if (!cards)
    GM_TRY(start_driver());
  if (number > (unsigned)card_count)
    return gm_fail(GM_NO_DEVICE, "there is no device %u; CUDA finds %d", number,
                   card_count);
  const gm_card *card = *opened = &cards[number - 1];
  if (card->fatal_error)
    return gm_fail(GM_NO_DEVICE,
                   "the card failed earlier (%s); restart Octave to use it",
                   cudaGetErrorString(card->fatal_error));
  gm_visit visit;
  return gm_enter(&visit, number) && !card->kept.stream ? equip(&visit)
                                                        : gm_leave(&visit);
}

bool gm_is_in_workspace(unsigned number, const void *memory) {
  const gm_equipment *kept = &cards[number - 1].kept;
  return (uintptr_t)memory - (uintptr_t)kept->workspace < kept->workspace_bytes;
}

void gm_free_workspace(gm_visit *visit) {
  gm_equipment *kept = &visit->card->kept;
  if (kept->workspace)
    GM_CUDA(&visit->fault, cudaFree, kept->workspace);
  kept->workspace = NULL;
  kept->workspace_bytes = 0;
}

/* Only a ruined context fails to free, and its memory is lost anyway. */
void gm_close_cards(void) {
  for (int k = 0; cards && k < card_count && !gm_is_forked_child(); k++) {
    gm_equipment *kept = &cards[k].kept;
    if (!kept->stream)
      continue;
    gm_visit visit;
    if (gm_enter(&visit, cards[k].number) && kept->stream) {
      gm_free_workspace(&visit);
      gm_free_staging(&visit.fault, &kept->staging);
      if (kept->mailbox)
        GM_CUDA(&visit.fault, cudaFreeHost, kept->mailbox);
      GM_CUDA(&visit.fault, cudaStreamDestroy, kept->stream);
      *kept = (gm_equipment){0};
    }
    gm_leave(&visit);
  }
}
