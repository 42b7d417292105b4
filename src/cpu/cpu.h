/* The CPU backend.  It cannot fail. */

#ifndef GM_CPU_CPU_H
#define GM_CPU_CPU_H

#include "core/order.h"
#include "core/shape.h"

/* The view may have up to 2^32 rows. */
void gm_cpu_reduce(gm_order order, gm_view view, gm_winners out,
                   size_t threads);

/* Redoes the slices whose index is GM_UNSETTLED. */
void gm_cpu_settle(gm_order order, gm_view view, gm_winners out,
                   size_t threads);

/* How many levels of vector instructions this processor has.  The best is used,
   unless a test or a benchmark chooses another, from 0. */
size_t gm_cpu_levels(void);
const char *gm_cpu_level_name(size_t level);
void gm_cpu_choose_level(size_t level);

#endif
