/* Asking Linux to back a new array with huge pages.  The first write to fresh
   memory is three times as fast in huge pages, and that write takes most of the
   time of a call with a large result. */

#ifndef GM_BASE_HUGE_PAGES_H
#define GM_BASE_HUGE_PAGES_H

#include <stddef.h>

/* This is only advice, which Linux may ignore. */
void gm_ask_for_huge_pages(void *memory, size_t bytes);

#endif
