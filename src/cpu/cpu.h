/* The CPU backend.  It cannot fail. */

#ifndef GM_CPU_CPU_H
#define GM_CPU_CPU_H

#include "core/order.h"
#include "core/shape.h"

void gm_cpu_reduce(gm_order order, gm_view view, gm_winners out,
                   size_t threads);

/* Redoes the slices whose index is GM_UNSETTLED. */
void gm_cpu_settle(gm_order order, gm_view view, gm_winners out,
                   size_t threads);

#endif
