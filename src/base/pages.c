#include "base/pages.h"

#include <stdint.h>
#include <sys/mman.h>
#include <sys/resource.h>

enum { HUGE_PAGE_BYTES = 2 << 20 };

/* Applies to the whole huge pages inside the block. */
static void advise(void *memory, size_t bytes, int advice) {
  const size_t skipped = -(uintptr_t)memory % HUGE_PAGE_BYTES;
  if (bytes >= skipped + HUGE_PAGE_BYTES)
    madvise((char *)memory + skipped,
            (bytes - skipped) / HUGE_PAGE_BYTES * HUGE_PAGE_BYTES, advice);
}

void gm_ask_for_huge_pages(void *memory, size_t bytes) {
  advise(memory, bytes, MADV_HUGEPAGE);
}

void gm_discard_pages(void *memory, size_t bytes) {
  advise(memory, bytes, MADV_FREE);
}

static bool is_limited(int resource) {
  struct rlimit limit;
  return getrlimit(resource, &limit) != 0 || limit.rlim_cur != RLIM_INFINITY;
}

bool gm_has_address_space_limit(void) {
  return is_limited(RLIMIT_AS) || is_limited(RLIMIT_DATA);
}
