/* The memory of the arrays that the package owns, on a card or the host. Octave
   holds only an id, which is never reused, so a stale or forged one is refused
   rather than followed. */

#ifndef GM_RUNTIME_RESIDENT_H
#define GM_RUNTIME_RESIDENT_H

#include "runtime/executor.h"

typedef struct {
  size_t id; /* from 1 */
  const gm_backend *backend;
  unsigned card;
  uint64_t generation; /* of the card, when this was allocated */
  size_t bytes;
  void *data;
} gm_resident;

gm_status gm_resident_create(const gm_runtime *runtime, unsigned card,
                             size_t bytes, gm_resident *created);

/* Fails if the array is gone, or its card cannot be used. */
gm_status gm_resident_find(size_t id, gm_resident *found);

/* An unknown id is ignored. */
void gm_resident_release(size_t id);

/* On the cards. */
size_t gm_resident_bytes(void);

/* Released memory waits in a pool, since a loop will want the same sizes again.
   This frees it, and says whether there was any. */
bool gm_empty_pool(void);

#endif
