/* Complex numbers as unsigned integers of the same size and in the same order.

   Near ties are not transitive, so only a reduction can rank by approximate
   keys and resolve afterwards.  Every other search runs on these keys, which
   only the host's hypot and atan2 can make, and the winners' values are then
   looked up by their indices.  Real numbers that are ranked by magnitude go the
   same way, which spares those searches a second copy of every loop. */

#ifndef GM_OPS_EXACT_KEYS_H
#define GM_OPS_EXACT_KEYS_H

#include "ops/task.h"

static inline bool gm_needs_exact_keys(gm_order order) {
  return gm_is_complex(order.element_type) || order.by_magnitude;
}

/* The integers of the same size. */
static inline gm_element_type gm_exact_type(gm_element_type element_type) {
  return element_type == GM_COMPLEX64
             ? GM_INT128
             : (gm_element_type)(GM_INT8 + __builtin_ctzl(
                                               gm_element_bytes(element_type)));
}

/* Makes the keys of `elements`.  Both are packed. */
gm_task gm_exact_keys_task(gm_order order, const gm_view *elements,
                           const gm_view *keys);

/* Fills in the values of the output of `search`, from its indices and its
   input.  Both are packed and on the host.  An index of 0 gives its `fill`.
   The task's argument is `search` itself. */
gm_task gm_look_up_task(const gm_task *search);

#endif
