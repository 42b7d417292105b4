/* Converting complex numbers to unsigned integers of the same size and in the
   same order.

   Near ties are not transitive, so only a reduction can rank by approximate
   keys and resolve the ties afterwards.  Every other search runs on exact keys,
   which only the host's hypot and atan2 can make, and the winners' values are
   then looked up by their indices.  Real numbers that are ranked by magnitude
   are converted too, so those searches need no second copy of every loop. */

#ifndef GM_OPS_EXACT_KEYS_H
#define GM_OPS_EXACT_KEYS_H

#include "ops/task.h"

static inline bool gm_needs_exact_keys(gm_order order) {
  return gm_is_complex(order.element_type) || order.by_magnitude;
}

/* Returns the integer type of the same size. */
static inline gm_element_type gm_exact_type(gm_element_type element_type) {
  return element_type == GM_COMPLEX64
             ? GM_INT128
             : (gm_element_type)(GM_INT8 + __builtin_ctzl(
                                               gm_element_bytes(element_type)));
}

/* The task that makes the keys of `elements`.  Both views must be packed. */
gm_task gm_exact_keys_task(gm_order order, const gm_view *elements,
                           const gm_view *keys);

/* The task that fills in the output values of `search` by looking up its output
   indices in its input.  Both must be packed and on the host.  An index of 0
   gives the value search->fill.  The task keeps a pointer to `search`. */
gm_task gm_look_up_task(const gm_task *search);

#endif
