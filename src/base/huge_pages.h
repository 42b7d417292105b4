/* The first touch of fresh memory is three times as fast in huge pages, and
   that touch is most of the time of a call with a large result. */

#ifndef GM_BASE_HUGE_PAGES_H
#define GM_BASE_HUGE_PAGES_H

#include <stddef.h>

/* It is only advice, which Linux may ignore. */
void gm_ask_for_huge_pages(void *memory, size_t bytes);

#endif
