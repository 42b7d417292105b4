/* The first touch of fresh memory is three times as fast in huge pages, and
   that touch is most of the time of a call with a large result. */

#ifndef GM_BASE_HUGE_PAGES_H
#define GM_BASE_HUGE_PAGES_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

/* False if some of it is not mapped. */
bool gm_ask_for_huge_pages(void *memory, size_t bytes);

/* Octave touches a new array before we see it.  But a large block usually goes
   where the last one of its size was freed, so a thread can wait there and ask
   as soon as it appears.  A wrong guess does no harm, since this is only
   advice. */
typedef struct {
  pthread_t thread;
  bool has_thread;
  size_t bytes;
  void *_Atomic place;
  atomic_bool is_over;
} gm_lookout;

/* For the calling thread's next allocation of that size. */
void gm_post_lookout(gm_lookout *lookout, size_t bytes);
void gm_recall_lookout(gm_lookout *lookout);
#define GM_RECALLED_LOOKOUT                                                    \
  __attribute__((cleanup(gm_recall_lookout))) gm_lookout

#endif
