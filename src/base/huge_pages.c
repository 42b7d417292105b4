#include "base/huge_pages.h"

#include <errno.h>
#include <sched.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "base/system.h"

enum {
  HUGE_PAGE_BYTES = 2 << 20,
  /* Below this, glibc serves a block again from memory that it has kept. */
  ALWAYS_MAPPED_BYTES = 32 << 20,
};

/* After a wrong guess, asking on would only get in the way of page faults. */
static const double patience_seconds = 0.005;

bool gm_ask_for_huge_pages(void *memory, size_t bytes) {
  const size_t skipped = -(uintptr_t)memory % HUGE_PAGE_BYTES;
  return bytes < skipped + HUGE_PAGE_BYTES ||
         madvise((char *)memory + skipped,
                 (bytes - skipped) / HUGE_PAGE_BYTES * HUGE_PAGE_BYTES,
                 MADV_HUGEPAGE) == 0 ||
         errno != ENOMEM;
}

static void *look_out(void *argument) {
  gm_lookout *lookout = argument;
  const double deadline = gm_seconds() + patience_seconds;
  while (!lookout->is_over && gm_seconds() < deadline &&
         !(lookout->place &&
           gm_ask_for_huge_pages(lookout->place, lookout->bytes)))
    sched_yield();
  return NULL;
}

/* The thread comes first, since its stack might take the place. */
void gm_post_lookout(gm_lookout *lookout, size_t bytes) {
  lookout->bytes = bytes;
  lookout->has_thread = bytes >= ALWAYS_MAPPED_BYTES &&
                        gm_start_thread(&lookout->thread, look_out, lookout);
  if (lookout->has_thread) {
    void *trial = malloc(bytes);
    const volatile uintptr_t place = (uintptr_t)trial;
    free(trial);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): nothing is read there
    lookout->place = (void *)place;
  }
}

void gm_recall_lookout(gm_lookout *lookout) {
  lookout->is_over = true;
  if (lookout->has_thread)
    pthread_join(lookout->thread, NULL);
}
