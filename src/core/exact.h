/* Complex numbers as unsigned integers of the same size and in the same order.

   Near ties are not transitive, so only a reduction can rank by rough keys and
   settle afterwards.  Everything else runs on these, which only the host's
   hypot and atan2 can make, and the winners are then looked up by their
   indices. */

#ifndef GM_CORE_EXACT_H
#define GM_CORE_EXACT_H

#include "core/results.h"

/* The order of the integers, or a real `order` itself. */
gm_order gm_exact_order(gm_order order);

/* `keys` may be `elements`. */
void gm_make_exact_keys(gm_order order, const void *elements, void *keys,
                        size_t count, size_t threads);

/* Each slice of the array has `per_slice` winners.  They lie along its
   dimension, or if `apart` all together.  An index of 0 stands for a value of
   0. */
typedef struct {
  gm_kind kind;
  const void *elements;
  gm_shape shape;
  gm_winners winners;
  size_t per_slice;
  bool apart;
} gm_lookup;

/* Fills `count` values from number `first`. */
void gm_look_up(const gm_lookup *lookup, size_t first, size_t count,
                size_t threads);

#endif
