/* Advice to Linux about the pages of large arrays.  The first write to fresh
   memory takes most of the time of a call with a large result, so it pays to
   make that write cheaper, or to reuse memory instead. */

#ifndef GM_BASE_PAGES_H
#define GM_BASE_PAGES_H

#include <stdbool.h>
#include <stddef.h>

/* The first write is three times as fast in huge pages. */
void gm_ask_for_huge_pages(void *memory, size_t bytes);

/* Lets Linux take the pages back if it runs short.  The memory stays allocated,
   but its contents are undefined until they are written again. */
void gm_discard_pages(void *memory, size_t bytes);

/* Whether the process has a limit, such as `ulimit -v`, that counts allocated
   memory even after its pages are discarded. */
bool gm_has_address_space_limit(void);

#endif
