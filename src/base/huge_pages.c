#include "base/huge_pages.h"

#include <stdint.h>
#include <sys/mman.h>

enum { HUGE_PAGE_BYTES = 2 << 20 };

void gm_ask_for_huge_pages(void *memory, size_t bytes) {
  const size_t skipped = -(uintptr_t)memory % HUGE_PAGE_BYTES;
  if (bytes >= skipped + HUGE_PAGE_BYTES)
    madvise((char *)memory + skipped,
            (bytes - skipped) / HUGE_PAGE_BYTES * HUGE_PAGE_BYTES,
            MADV_HUGEPAGE);
}
